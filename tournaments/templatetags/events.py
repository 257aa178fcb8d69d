from fractions import Fraction
from typing import Any

from django import template

from accounts.models import User
from config.common.templatetags.formats import clock
from games.models import Game
from tournaments.formats.standings import Standing
from tournaments.models import Entry, Tournament
from tournaments.presenting import EventPage, placings_of

register = template.Library()

PLACINGS_SHOWN = 10


@register.filter
def points(figure: float | None) -> str:
    """Writes 2.5 as 2½, and other figures with up to two decimals."""
    if figure is None:
        return ""
    whole, part = divmod(Fraction(figure).limit_denominator(1000), 1)
    if part == Fraction(1, 2) and figure > 0:
        return f"{whole or ''}½"
    return f"{round(figure, 2):g}".replace("-", "−")


@register.filter
def tiebreak(row: Standing, key: str) -> str:
    figure = row.tiebreaks[key]
    return clock(int(figure)) if key.endswith("_ms") else points(figure)


@register.simple_tag
def placings(player: User, viewer: User | None) -> list[Entry]:
    # Most players have none, and this spares their profile a query that is slow to compose.
    return list(placings_of(player, viewer)[:PLACINGS_SHOWN]) if player.entries.exists() else []


@register.inclusion_tag("tournaments/_after_game.html", takes_context=True)
def back_to_event(context: template.RequestContext, game: Game) -> dict[str, Any]:
    event = Tournament.objects.filter(id=game.tournament).first()
    return {"event": event, "page": event and EventPage(event, context["visitor"].user)}
