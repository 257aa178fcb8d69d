from typing import Any

from django import template
from django.utils.translation import ngettext

from config.common.templatetags.formats import clock
from games.rules.solo import Measure

register = template.Library()


@register.filter
def solo_figure(result: Any) -> str:
    """A lone player's or a team's result, in the terms by which its ruleset is measured."""
    if result.measure == Measure.TURNS:
        # Translators: How many turns a memory game took somebody who played it alone.
        return ngettext("%(count)s turn", "%(count)s turns", result.turns) % {"count": result.turns}
    if result.measure == Measure.SCORE:
        text = ngettext(
            # Translators: The time is as on a stopwatch: "12 points in 3:00.0".
            "%(count)s point in %(time)s",
            "%(count)s points in %(time)s",
            abs(result.score),
        )
        return text % {"count": result.score, "time": clock(result.time_ms)}
    return clock(result.time_ms)


@register.filter
def at(mapping: dict[Any, Any], key: Any) -> Any:
    return mapping.get(key)
