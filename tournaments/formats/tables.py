"""Rounds, tables and seats, and what a result is worth."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple, Self, TypeAlias


class Seat(NamedTuple):
    entry: int
    score: int = 0
    # At a table with a result, None is an entry that was absent.
    rank: int | None = None
    advances: bool = False
    # Of a game played alone: whether it was played to its end, and how long that took.
    completed: bool = False
    time_ms: int = 0


class Table(NamedTuple):
    """A bye is a table too, with one seat and its points."""

    number: int
    seats: tuple[Seat, ...]
    finished: bool = False
    bye: float | None = None
    id: int = 0

    @classmethod
    def of(cls, number: int, entries: Iterable[int]) -> Self:
        return cls(number, tuple(map(Seat, entries)))

    @classmethod
    def bye_for(cls, number: int, entry: int, points: float) -> Self:
        return cls(number, (Seat(entry, advances=True),), finished=True, bye=points)

    @property
    def entries(self) -> list[int]:
        return [seat.entry for seat in self.seats]

    def place(self, seat: Seat) -> int | None:
        """The seat's rank, except that a play-off's losers come after its winners."""
        if seat.rank is None or seat.advances:
            return seat.rank
        return seat.rank + sum(other.advances for other in self.seats if other.rank == seat.rank)

    def points(self, seat: Seat) -> float:
        if self.bye is not None:
            return self.bye
        if seat.rank is None or len(self.seats) == 1:
            return 0
        others = [other.rank for other in self.seats if other.entry != seat.entry]
        beaten = sum(rank is None or rank > seat.rank for rank in others)
        return (beaten + others.count(seat.rank) / 2) / len(others)


Round: TypeAlias = Sequence[Table]


def table_or_bye(number: int, entries: Sequence[int]) -> Table:
    """An entry on its own has a bye, worth a win."""
    return Table.of(number, entries) if len(entries) > 1 else Table.bye_for(number, entries[0], 1)


def numbered(groups: Sequence[Sequence[int]]) -> list[Table]:
    """Makes a table of each group, with the byes last."""
    byes_last = sorted(groups, key=lambda group: len(group) == 1)
    return [table_or_bye(number, entries) for number, entries in enumerate(byes_last, start=1)]


def results(rounds: Iterable[Round]) -> Iterator[tuple[Table, Seat]]:
    """Every seat at a finished table."""
    for tables in rounds:
        for table in tables:
            if table.finished:
                yield from ((table, seat) for seat in table.seats)


def points_by_entry(rounds: Iterable[Round]) -> dict[int, float]:
    points: dict[int, float] = defaultdict(float)
    for table, seat in results(rounds):
        points[seat.entry] += table.points(seat)
    return defaultdict(float, {entry: exact(total) for entry, total in points.items()})


def meetings(rounds: Iterable[Round]) -> Counter[tuple[int, ...]]:
    """How often each pair has shared a table. Both (a, b) and (b, a) are keys."""
    return Counter(
        pair for tables in rounds for table in tables for pair in permutations(table.entries, 2)
    )


def ranks_by(scores: Mapping[int, int]) -> dict[int, int]:
    return {key: 1 + sum(other > own for other in scores.values()) for key, own in scores.items()}


def exact(figure: float) -> float:
    """Rounds off float error, so that thirds added in different orders still tie."""
    return round(figure, 6)
