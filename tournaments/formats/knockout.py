"""The knockout, as a format and as the final of others.

A table's number is its place in the bracket, so numbers may have gaps.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tournaments.formats.base import EventFormat, Settings
from tournaments.formats.messages import gettext_noop
from tournaments.formats.tables import Round, results

if TYPE_CHECKING:
    from tournaments.formats.event import Event


class Knockout(EventFormat):
    """The format in which everybody goes straight into the bracket, with no rounds before."""

    # Translators: A format: whoever loses is out.
    label = gettext_noop("Knockout")
    template = "tournaments/formats/knockout.html"
    options = EventFormat.options | {"table_size"}
    closed_message = gettext_noop("A knockout takes no entries once it has begun.")

    def expected_rounds(self, settings: Settings, entries: int, planned: int) -> int:
        return round_count(entries, settings.table_size)

    def qualifiers(self, event: "Event") -> list[int]:
        return [entry for entry in event.seeds if entry in event.active]

    def knockout_size(self, table_size: int) -> int:
        return table_size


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
