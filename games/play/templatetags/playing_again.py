from typing import Any

from django import template

from accounts.models import User
from games.play import creation, store
from games.play.sitting import sitting_at

register = template.Library()


@register.inclusion_tag("play/_next_game_offer.html")
def next_game_offer(game_id: str, user: User | None) -> dict[str, Any]:
    """For the pages that a player may be reading when the others play again."""
    game = store.load(game_id)
    if user is None or not creation.may_play_again(game, user) or game.is_at_one_device:
        return {}
    sitting = sitting_at(game, user.pk)
    return {} if sitting.has_gone_on else {"game": game, "sitting": sitting}
