"""Swiss pairing at tables of three or more: by standing, and then swaps to avoid repeats."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, product
from typing import Final

from tournaments.formats.tables import Round, meetings, points_by_entry

_REPEAT: Final = 10_000
_SHORT_AGAIN: Final = 100
_FARTHEST_SWAP: Final = 8


def table_sizes(entries: int, most: int) -> list[int]:
    """As even as it goes: five in fours is 3 and 2."""
    count = math.ceil(entries / most)
    return [entries // count + (index < entries % count) for index in range(count)]


def seat_by_standing(seeds: Sequence[int], rounds: Sequence[Round], size: int) -> list[list[int]]:
    room = _Room(seeds, rounds, size)
    for reach in range(1, _FARTHEST_SWAP + 1):
        while sum(room.improve(index, reach) for index in range(len(room.tables))):
            pass
    return [sorted(table, key=room.place.__getitem__) for table in room.tables]


class _Room:
    def __init__(self, seeds: Sequence[int], rounds: Sequence[Round], size: int) -> None:
        self.points, self.met = points_by_entry(rounds), meetings(rounds)
        self.standing = sorted(seeds, key=lambda entry: -self.points[entry])
        self.place = {entry: place for place, entry in enumerate(self.standing)}
        self.sat_short: Counter[int] = Counter()
        for tables in rounds:
            fullest = max((len(table.seats) for table in tables), default=0)
            short = [table for table in tables if 1 < len(table.seats) < fullest]
            self.sat_short.update(entry for table in short for entry in table.entries)
        sizes = table_sizes(len(seeds), size)
        self.fullest = sizes[0]
        # The short tables go wherever the entries have had the fewest of them.
        turns = range(0, len(sizes), math.ceil(len(sizes) / 16))
        self.tables = min(
            (self._fill(sizes[turn:] + sizes[:turn]) for turn in turns),
            key=lambda tables: sum(map(self._shortness, tables)),
        )

    def improve(self, index: int, reach: int) -> bool:
        """Make the best swap between a table that has a fault and its neighbours, if any helps."""
        table = self.tables[index]
        if not self._faults(table):
            return False
        swaps = []
        for other in self.tables[max(0, index - reach) : index + reach + 1]:
            before = self._faults(table) + self._faults(other)
            for one, two in product(table, other if other is not table else ()):
                here = [two if entry == one else entry for entry in table]
                there = [one if entry == two else entry for entry in other]
                if (change := self._faults(here) + self._faults(there) - before) < 0:
                    gap = abs(self.points[one] - self.points[two])
                    swaps.append(
                        (change, gap, abs(self.place[one] - self.place[two]), here, there, other)
                    )
        if swaps:
            *_, table[:], there, other = min(swaps)
            other[:] = there
        return bool(swaps)

    def _fill(self, sizes: list[int]) -> list[list[int]]:
        """Level entries are dealt round their tables, so that the top seeds sit apart."""
        chairs = iter([(chair, at) for at, size in enumerate(sizes) for chair in range(size)])
        tables: list[list[int]] = [[] for _ in sizes]
        for _, group in groupby(self.standing, self.points.__getitem__):
            level = list(group)
            for entry, (_, at) in zip(level, sorted(next(chairs) for _ in level), strict=True):
                tables[at].append(entry)
        return tables

    def _faults(self, table: list[int]) -> int:
        repeats = sum(self.met.get(pair, 0) ** 2 for pair in product(table, table))
        return repeats * _REPEAT + self._shortness(table) * _SHORT_AGAIN

    def _shortness(self, table: list[int]) -> int:
        return (
            sum(self.sat_short[entry] ** 2 for entry in table) if len(table) < self.fullest else 0
        )
