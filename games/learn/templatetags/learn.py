from typing import Any

from django import template

from accounts.models import User
from games.learn.blind_spots import CHOICES_NEEDED
from games.learn.exercises import Exercise
from games.learn.packs import Pack
from games.learn.study import findings_in_packs

register = template.Library()


@register.inclusion_tag("learn/_blind_spots.html")
def blind_spots(player: User, is_own: bool) -> dict[str, Any]:
    found = findings_in_packs(player)
    return {
        "told": [each for each in found if each.findings.kinds],
        "so_far": max(each.findings.choices for each in found),
        "is_own": is_own,
        "needed": CHOICES_NEEDED,
    }


@register.filter
def drill_for(pack: Pack, kind: str) -> str:
    return pack.drill_for(kind)


@register.filter
def score_in(score: int | None, exercise: Exercise) -> str:
    return "–" if score is None else exercise.in_words(score)
