from django import template

from accounts.models import User
from accounts.social import presence, relations

register = template.Library()


@register.simple_tag
def relation(viewer: User, player: User) -> dict[str, bool]:
    """What the viewer has done about a player. It says nothing of what the player has done."""
    follows = viewer.follows.filter(followed=player).exists()
    is_online = follows and player.pk in presence.online()
    return {
        "follows": follows,
        "blocks": not follows and viewer.blocks.filter(blocked=player).exists(),
        "sees_online": is_online and player.pk in relations.visible_to(viewer),
    }
