from typing import Any

from django import template

from config.common.templatetags.formats import clock
from games.rules.solo import Measure
from games.rules.words import counted

register = template.Library()


@register.filter
def solo_figure(result: Any) -> str:
    """A lone player's result, in the terms by which its ruleset is measured."""
    if result.measure == Measure.TURNS:
        return counted(result.turns, "turn")
    if result.measure == Measure.SCORE:
        return f"{counted(result.score, 'point')} in {clock(result.time_ms)}"
    return clock(result.time_ms)


@register.filter
def at(mapping: dict[Any, Any], key: Any) -> Any:
    return mapping.get(key)
