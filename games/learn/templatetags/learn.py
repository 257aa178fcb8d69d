from typing import Any

from django import template

from accounts.models import User
from games.learn.blind_spots import CHOICES_NEEDED
from games.learn.study import findings_for

register = template.Library()


@register.inclusion_tag("learn/_blind_spots.html")
def blind_spots(player: User, is_own: bool) -> dict[str, Any]:
    return {"findings": findings_for(player), "is_own": is_own, "needed": CHOICES_NEEDED}
