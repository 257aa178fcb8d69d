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
    """Splits a field as evenly as possible: five entries at tables of four sit as 3 and 2."""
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
            key=lambda tables: sum(self._shortness(each, at) for at in tables for each in at),
        )

    def improve(self, index: int, reach: int) -> bool:
        """Make the best swap between a table that has a fault and its neighbours, if any helps."""
        table = self.tables[index]
        if not any(self._burden(entry, table) for entry in table):
            return False
        swaps = []
        for other in self.tables[max(0, index - reach) : index + reach + 1]:
            if other is table:
                continue
            going, coming = self._costs_of_moving(table, other), self._costs_of_moving(other, table)
            for one, two in product(table, other):
                # Each of the two was counted as meeting the other, whose chair it takes.
                if (change := going[one] + coming[two] - 4 * self._repeat(one, two)) < 0:
                    here = [two if entry == one else entry for entry in table]
                    there = [one if entry == two else entry for entry in other]
                    gap = abs(self.points[one] - self.points[two])
                    swaps.append(
                        (change, gap, abs(self.place[one] - self.place[two]), here, there, other)
                    )
        if swaps:
            *_, table[:], there, other = min(swaps)
            other[:] = there
        return bool(swaps)

    def _fill(self, sizes: list[int]) -> list[list[int]]:
        """Seats by standing. Those on equal points are spread out, so that top seeds sit apart."""
        chairs = iter([(chair, at) for at, size in enumerate(sizes) for chair in range(size)])
        tables: list[list[int]] = [[] for _ in sizes]
        for _, group in groupby(self.standing, self.points.__getitem__):
            level = list(group)
            for entry, (_, at) in zip(level, sorted(next(chairs) for _ in level), strict=True):
                tables[at].append(entry)
        return tables

    def _costs_of_moving(self, old: list[int], new: list[int]) -> dict[int, int]:
        return {entry: self._burden(entry, new) - self._burden(entry, old) for entry in old}

    def _burden(self, entry: int, table: list[int]) -> int:
        """What an entry adds to the faults of a table. A repeat counts for both who meet."""
        repeats = sum(2 * self._repeat(entry, other) for other in table)
        return repeats + self._shortness(entry, table) * _SHORT_AGAIN

    def _repeat(self, one: int, other: int) -> int:
        return self.met.get((one, other), 0) ** 2 * _REPEAT

    def _shortness(self, entry: int, table: list[int]) -> int:
        return self.sat_short[entry] ** 2 if len(table) < self.fullest else 0
