"""The games that somebody played at real tables.

They are read from the events' results each time, so a correction shows at once. None is a `Game`,
so none can touch a rating or a best.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet

from accounts.models import User
from games.history.models import Outcome
from tournaments.models import Entry, Seat, Status, Tournament, Venue


class Opponent(NamedTuple):
    name: str
    score: int
    place: int


@dataclass(frozen=True)
class TableGame:
    event: Tournament
    round: int
    played_at: datetime
    score: int
    place: int
    opponents: list[Opponent]

    @classmethod
    def at(cls, seat: Seat) -> "TableGame":
        came = [each for each in seat.table.seats.all() if each.rank]
        opponents = [
            Opponent(each.entry.shown_name, each.score, _place(each, came))
            for each in came
            if each != seat
        ]
        played = seat.round
        place = _place(seat, came)
        return cls(
            played.tournament, played.number, played.started_at, seat.score, place, opponents
        )

    @property
    def outcome(self) -> Outcome:
        """As in a game online, it is a tie only if all are level."""
        if self.place != 1:
            return Outcome.LOST
        return Outcome.TIED if all(each.place == 1 for each in self.opponents) else Outcome.WON


def seats_of(player: User) -> QuerySet[Seat]:
    """Newest first. A bye is no game, and nor is a table to which only one came."""
    opponents = _others().filter(rank__isnull=False)
    played = Seat.objects.filter(
        Exists(opponents),
        entry__in=Entry.objects.of(player),
        rank__isnull=False,
        table__finished=True,
        round__tournament__venue=Venue.TABLE,
    ).exclude(round__tournament__status=Status.CANCELLED)
    with_entries = Prefetch("table__seats", Seat.objects.select_related("entry"))
    return (
        played.select_related("round__tournament", "table")
        .prefetch_related(with_entries)
        .order_by("-id")
    )


def seats_seen_by(player: User, viewer: User | None) -> QuerySet[Seat]:
    return seats_of(player).filter(round__tournament__in=Tournament.objects.on_profiles_for(viewer))


def tally(seats: QuerySet[Seat]) -> dict[str, int]:
    """How many were played, and how many of them won, without loading any."""
    first = Q(rank=1) & (Q(advances=True) | Q(round__knockout=False))
    behind = _others().filter(~first, rank__isnull=False)
    return seats.aggregate(games=Count("pk"), wins=Count("pk", filter=first & Q(Exists(behind))))


def _others() -> QuerySet[Seat]:
    return Seat.objects.filter(table=OuterRef("table")).exclude(pk=OuterRef("pk"))


def _place(seat: Seat, came: list[Seat]) -> int:
    """Whoever lost a play-off comes after those who won it."""
    return 1 + sum((each.rank, seat.advances) < (seat.rank, each.advances) for each in came)
