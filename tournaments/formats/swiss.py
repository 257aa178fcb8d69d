"""The Swiss: in each round, entries meet others with about as many points."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Final

from tournaments.formats.base import EventFormat
from tournaments.formats.larger_tables import seat_by_standing
from tournaments.formats.matching import cheapest_pairs
from tournaments.formats.messages import Refusal, gettext_noop
from tournaments.formats.tables import Round, meetings, points_by_entry, results
from tournaments.formats.tiebreaks import BUCHHOLZ, BUCHHOLZ_CUT1, SCORE, SONNEBORN_BERGER

if TYPE_CHECKING:
    from tournaments.formats.event import Event

# What each fault of a pairing costs. Each outweighs all that the ones below it can add up to.
_SECOND_BYE: Final = 10**29
_REMATCH: Final = 10**24
_HIGH_BYE: Final = 10**20
_SCORE_GAP: Final = 10**8
# In a large field, opponents are first looked for among this many neighbours, to save time.
_FIRST_WINDOW: Final = 16
_SMALL_FIELD: Final = 64


class Swiss(EventFormat):
    # Translators: The Swiss system: each round pairs players who have like points.
    label = gettext_noop("Swiss")
    options = EventFormat.options | {"table_size", "rounds", "final"}
    tiebreaks = (BUCHHOLZ_CUT1, BUCHHOLZ, SONNEBORN_BERGER, SCORE)
    closed_message = gettext_noop("The last round that could be joined has begun.")

    def suggested_rounds(self, entries: int) -> int:
        return math.ceil(math.log2(max(2, entries)))

    def why_closed(self, rounds_begun: int, rounds_planned: int) -> str | None:
        return self.closed_message if rounds_begun >= rounds_planned else None

    def why_no_reseeding(self) -> Refusal | None:
        return None

    def why_no_bye(self) -> Refusal | None:
        return None

    def group(self, event: "Event", entries: list[int]) -> list[list[int]]:
        if len(entries) == 1:
            return [entries]
        if event.table_size == 2:
            return pair_in_twos(entries, event.rounds)
        return seat_by_standing(entries, event.rounds, event.table_size)


def pair_in_twos(seeds: Sequence[int], rounds: Sequence[Round]) -> list[list[int]]:
    """The next round's tables, the best first. An entry on its own has the bye.

    It takes a maximum-weight matching, because greedy pairing makes needless rematches.
    """
    field = _Field(seeds, rounds)
    window = len(seeds) if len(seeds) <= _SMALL_FIELD else _FIRST_WINDOW
    tables = field.ideal
    while not field.is_new(tables):
        tables = field.match(window)
        if window >= len(seeds):
            break
        window *= 4
    return sorted(tables, key=lambda table: (len(table) == 1, field.place[table[0]]))


class _Field:
    def __init__(self, seeds: Sequence[int], rounds: Sequence[Round]) -> None:
        self.points, self.met = points_by_entry(rounds), meetings(rounds)
        self.byes = Counter(seat.entry for table, seat in results(rounds) if table.bye == 1)
        self.standing = sorted(seeds, key=lambda entry: -self.points[entry])
        self.place = {entry: place for place, entry in enumerate(self.standing)}
        self.ideal = list(self._ideal_tables())
        self.partner = {
            a: b for table in self.ideal for a, b in zip(table, table[::-1], strict=True)
        }

    def is_new(self, tables: list[list[int]]) -> bool:
        return not any(self.met[tuple(table)] for table in tables)

    def match(self, window: int) -> list[list[int]]:
        """The cheapest pairing in which nobody moves over `window` seats from the ideal one."""
        line = [entry for table in self.ideal for entry in table]
        bye = len(line)
        costs = [
            (one, other, self._cost(line[one], line[other]))
            for one in range(bye)
            for other in range(one + 1, min(bye, one + 1 + window))
        ]
        if bye % 2:
            costs += [(one, bye, self._cost_of_bye(entry)) for one, entry in enumerate(line)]
        return [
            sorted((line[index] for index in pair if index != bye), key=self.place.__getitem__)
            for pair in cheapest_pairs(bye + 1, costs)
        ]

    def _ideal_tables(self) -> Iterator[list[int]]:
        """The pairing if nobody had met: on each score, the top half plays the bottom half."""
        bye = [min(self.standing, key=self._cost_of_bye)] if len(self.standing) % 2 else []
        playing = [entry for entry in self.standing if entry not in bye]
        moved_down: list[int] = []
        for _, group in groupby(playing, self.points.__getitem__):
            level = list(group)
            if moved_down:
                yield [moved_down.pop(), level.pop(0)]
            if len(level) % 2:
                moved_down.append(level.pop())
            half = len(level) // 2
            yield from map(list, zip(level[:half], level[half:], strict=True))
        if bye:
            yield bye

    def _cost(self, one: int, other: int) -> int:
        gap = round(120 * (self.points[one] - self.points[other]))
        astray = sum(
            abs(self.place[a] - self.place[self.partner[b]])
            for a, b in ((one, other), (other, one))
        )
        return self.met[one, other] ** 2 * _REMATCH + gap**2 * _SCORE_GAP + astray

    def _cost_of_bye(self, entry: int) -> int:
        below = len(self.standing) - self.place[entry]
        return self.byes[entry] * _SECOND_BYE + below * _HIGH_BYE
