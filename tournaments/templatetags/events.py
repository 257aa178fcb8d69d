import math
from fractions import Fraction
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts.models import User
from config.common.direction import isolated
from config.common.templatetags.formats import clock
from games.models import Game
from tournaments import table_games
from tournaments.formats.standings import Standing
from tournaments.models import MOST_ENTRIES, Entry, EntryStatus, Round, Table, Tournament
from tournaments.presenting import EventPage, event_to_announce, placings_of

register = template.Library()

PLACINGS_SHOWN = 10
TABLE_GAMES_SHOWN = 5
EVENTS_AT_HOME = 3


@register.filter
def points(figure: float | Fraction | None) -> str:
    """Writes 2.5 as 2½, and other figures with up to two decimals.

    It is isolated, or a right-to-left page would put the ½ or the minus on the wrong side.
    """
    if figure is None:
        return ""
    return _points(figure, get_language())


@lru_cache(maxsize=4096)
def _points(figure: float | Fraction, language: str) -> str:
    whole, part = divmod(Fraction(figure).limit_denominator(1000), 1)
    if part == Fraction(1, 2) and figure > 0:
        return isolated(f"{whole or ''}½")
    return isolated(number_format(f"{round(float(figure), 2):g}").replace("-", "−"))


@register.filter
def plural_count(figure: float) -> int:
    """The whole number whose plural form the figure takes, since gettext knows no fractions."""
    return int(figure) if figure == int(figure) else max(2, math.ceil(figure))


@register.filter
def expected_field(entered: int) -> SafeString:
    """The input for the expected number of players, which stands inside a sentence."""
    field = '<input class="short" name="expected" type="number" min="2" max="{}" value="{}">'
    return format_html(field, MOST_ENTRIES, max(2, entered or 16))


@register.simple_tag
def round_name(event: Tournament, played: Round, page: EventPage | None = None) -> str:
    """The round's title as its format words it, for a placeholder in a sentence."""
    values = {"event": event, "round": played, "page": page or EventPage(event, None)}
    return render_to_string("tournaments/_round_name.html", values)


@register.simple_tag(takes_context=True)
def table_label(context: template.Context, table: Table) -> str:
    """What a table is played for, such as "Losers’ side", if its format says."""
    event = context["event"]
    with context.push(part="table_label", table=table):
        label = (
            template.Engine.get_default().get_template(event.kind.template).render(context).strip()
        )
    return format_html('<small class="table-label">{}</small>', SafeString(label)) if label else ""


@register.simple_tag(takes_context=True)
def real_name(context: template.Context, entry: Entry) -> str:
    """Follows a pupil's username, on the pages that `with_real_names` gives to a teacher."""
    name = (context.get("real_names") or {}).get(entry.pk)
    return format_html(' <bdi class="real-name">{}</bdi>', name) if name else ""


@register.filter
def tiebreak(row: Standing, key: str) -> str:
    figure = row.tiebreaks[key]
    return clock(int(figure)) if key.endswith("_ms") else points(figure)


@register.simple_tag
def placings(player: User, viewer: User | None) -> list[Entry]:
    return list(placings_of(player, viewer)[:PLACINGS_SHOWN])


@register.simple_tag
def events_on_profile(player: User, viewer: User | None) -> dict[str, Any]:
    # Most players have none, and this spares their profile queries that are slow to compose.
    if not Entry.objects.of(player).exists():
        return {}
    placed = placings(player, viewer)
    seats = table_games.seats_seen_by(player, viewer)
    games = list(map(table_games.TableGame.at, seats[:TABLE_GAMES_SHOWN]))
    return {
        "placed": placed,
        "is_full": len(placed) == PLACINGS_SHOWN,
        "games": games,
        "tally": table_games.tally(seats) if games else None,
    }


@register.simple_tag
def events_ahead(pupil: User) -> list[Tournament]:
    own = pupil.entries.exclude(status=EntryStatus.WITHDRAWN).values("tournament")
    ahead = Tournament.objects.filter(id__in=own).not_over()
    return list(ahead.order_by("-status", "-created_at")[:EVENTS_AT_HOME])


@register.simple_tag
def next_event() -> Tournament | None:
    return event_to_announce()


@register.inclusion_tag("tournaments/_after_game.html", takes_context=True)
def back_to_event(context: template.RequestContext, game: Game) -> dict[str, Any]:
    event = Tournament.objects.filter(id=game.tournament).first()
    return {"event": event, "page": event and EventPage(event, context["visitor"].user)}
