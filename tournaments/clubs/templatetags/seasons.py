from typing import Any, Final

from django import template

from tournaments.clubs.models import Club
from tournaments.clubs.seasons import claims
from tournaments.clubs.seasons.tables import tables_of

register = template.Library()

OPEN_SEASONS_SHOWN: Final = 3
PAST_SEASONS_SHOWN: Final = 10


@register.simple_tag
def seasons_at_a_glance(club: Club) -> dict[str, Any]:
    """The tables of the newest open seasons, and of the latest that have champions."""
    closed = club.seasons.exclude(closed_at=None)[:PAST_SEASONS_SHOWN]
    tables = tables_of([*club.seasons.open()[:OPEN_SEASONS_SHOWN], *closed])
    return {
        "open": [table for table in tables if not table.season.closed_at],
        "past": [table for table in tables if table.champions],
    }


@register.simple_tag
def waiting_claims(club: Club) -> list[claims.Claimed]:
    return claims.with_players(club, list(claims.waiting_in(club)))
