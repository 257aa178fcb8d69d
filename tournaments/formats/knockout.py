"""The bracket of a knockout, be that a whole event or its final.

A table's number is its place in the bracket, so numbers may have gaps.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from tournaments.formats.by_hand import rearranged
from tournaments.formats.stages import Awaited, Holder, Place, Side, Stage
from tournaments.formats.tables import Round, Table, results, table_or_bye

if TYPE_CHECKING:
    from tournaments.formats.event import Event


class Bracket:
    """An event's knockout at one moment. In this one, whoever loses is out."""

    # How many losses put an entry out.
    lives: ClassVar[int] = 1

    def __init__(self, event: "Event") -> None:
        self.event, self.rounds = event, event.knockout_rounds

    def through(self) -> set[int]:
        """Who has earned a place in the next round. Some may have withdrawn since."""
        return through(self.rounds[-1])

    def still_in(self) -> set[int]:
        return still_in(self.rounds[-1])

    def progress(self) -> Mapping[int, tuple[int, int]]:
        """Each entry's sort key for the standings, higher being better."""
        return progress(self.rounds, self.event.active)

    def seat(self, wishes: Sequence[Sequence[int]]) -> list[Table]:
        """The next round, with the tables and byes that the organiser wishes for."""
        seeds, size = self.event.contenders(), self.event.knockout_size
        drawn = (
            next_round(self.rounds[-1], seeds, size) if self.rounds else first_round(seeds, size)
        )
        return [table_or_bye(*each) for each in sorted(rearranged(drawn, wishes).items())]

    def stages(self) -> list[Stage]:
        """The whole bracket, once it has begun."""
        columns = self._in_twos() if self.event.knockout_size == 2 else self._at_larger_tables()
        return [
            Stage(Side.MAIN, number, len(self.event.rounds) + number, places)
            for number, places in enumerate(columns, start=1)
        ]

    def _in_twos(self) -> Iterator[list[Place]]:
        width = len(bracket_order(self.rounds[0][-1].number))
        places: list[Place] = []
        for index in range(max(width.bit_length(), len(self.rounds))):
            numbers = range(1, max(1, width >> index) + 1)
            if index < len(self.rounds):
                seated = {each.number: Place.of(each) for each in self.rounds[index]}
                places = [seated.get(number, Place(number)) for number in numbers]
            else:
                played_in = len(self.event.rounds) + index
                going_on = [self._going_on(place, played_in) for place in places]
                places = [Place(n, [*going_on[2 * n - 2], *going_on[2 * n - 1]]) for n in numbers]
            yield places

    def _going_on(self, place: Place, played_in: int) -> list[Holder]:
        if place.table and place.table.finished:
            return list(through([place.table]).intersection(self.event.active))
        if len(place.holders) > 1:
            return [Awaited(is_winner=True, round=played_in, table=place.number)]
        return list(place.holders)

    def _at_larger_tables(self) -> Iterator[list[Place]]:
        """Each round is seeded afresh, so of those to come only the number of tables is known."""
        yield from ([Place.of(table) for table in tables] for tables in self.rounds)
        sizes = [len(table.seats) for table in self.rounds[-1]]
        while len(sizes) > 1:
            left = sum(places_at(size, len(sizes)) for size in sizes)
            sizes = [
                len(each) for each in first_round(range(left), self.event.knockout_size).values()
            ]
            yield [Place(number) for number in range(1, len(sizes) + 1)]


def bracket_order(size: int) -> list[int]:
    """The seeds from the top of a bracket to its foot. For 8 that is 1, 8, 4, 5, 2, 7, 3, 6."""
    order = [1]
    while len(order) < size:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return order


def first_round(seeds: Sequence[int], size: int) -> dict[int, list[int]]:
    """The entries by table number, at tables of up to `size`. One on its own has a bye."""
    tables = defaultdict(list)
    if size == 2:
        for position, seed in enumerate(bracket_order(len(seeds))):
            if seed <= len(seeds):
                tables[position // 2 + 1].append(seeds[seed - 1])
        return tables
    count = math.ceil(len(seeds) / size)
    for index, entry in enumerate(seeds):
        lap, step = divmod(index, count)
        tables[count - step if lap % 2 else step + 1].append(entry)
    return tables


def next_round(last: Round, seeds: Sequence[int], size: int) -> dict[int, list[int]]:
    """The entries by table number in the round after `last`. `seeds` are those still in."""
    if size > 2:
        return first_round(seeds, size)
    tables, still_in = defaultdict(list), set(seeds)
    for table, seat in results([last]):
        if seat.entry in still_in:
            tables[(table.number + 1) // 2].append(seat.entry)
    return tables


def through(last: Round) -> set[int]:
    return {seat.entry for _, seat in results([last]) if seat.advances}


def still_in(last: Round) -> set[int]:
    """Those who are through, and those whose table is not decided."""
    return through(last).union(*(table.entries for table in last if not table.finished))


def places_at(seats: int, tables_in_round: int) -> int:
    """How many go on: the top half, and from the final only the winner."""
    return 1 if tables_in_round == 1 else math.ceil(seats / 2)


class Cut(NamedTuple):
    through: list[int]
    # Those who must play off, and for how many places.
    tied: list[int]
    places: int


def cut(ranks: Mapping[int, int | None], places: int, winners: Collection[int] = ()) -> Cut:
    """Who at a table takes the `places` in the next round, and who must play off for them.

    `winners` have won a play-off. Whoever was absent has no rank, and never goes on.
    """
    came = {entry: (rank, entry not in winners) for entry, rank in ranks.items() if rank}
    order = sorted(came, key=came.__getitem__)
    if len(order) <= places or came[order[places - 1]] != came[order[places]]:
        return Cut(order[:places], [], 0)
    clear = [entry for entry in order if came[entry] < came[order[places]]]
    tied = [entry for entry in order if came[entry] == came[order[places]]]
    return Cut(clear, tied, places - len(clear))


def progress(rounds: Iterable[Round], active: Collection[int]) -> dict[int, tuple[int, int]]:
    """Each entry's sort key, higher being better: the round reached, then the final's place."""
    reached = {}
    for number, tables in enumerate(rounds, start=1):
        for table in tables:
            for seat in table.seats:
                is_final = len(tables) == 1 and table.finished
                reached[seat.entry] = (number, -(seat.rank or 99) if is_final else 0)
                if table.finished and seat.advances:
                    reached[seat.entry] = (number + 1, 0 if seat.entry in active else -100)
    return reached


def round_count(entries: int, size: int) -> int:
    count = 1
    while entries > size:
        tables = first_round(range(entries), size).values()
        entries, count = sum(math.ceil(len(table) / 2) for table in tables), count + 1
    return count
