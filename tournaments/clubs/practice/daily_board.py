"""A ranking of a few people's own for a daily challenge, as `clubs/_daily_board.html` shows it."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from config.common.paging import add_ranks
from games.daily.models import Attempt
from tournaments.clubs.models import Member


class Place(NamedTuple):
    name: str
    attempt: Attempt


def places(ranked: QuerySet[Attempt], named: Iterable[Member] = ()) -> list[Place]:
    """Everybody goes by their username, but for those `named`, whose real names the reader sees."""
    attempts = list(ranked.select_related("user"))
    add_ranks(attempts, ranked, "order")
    names = {member.user_id: member.name for member in named}
    return [Place(names.get(each.user_id) or each.user.username, each) for each in attempts]
