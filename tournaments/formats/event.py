"""An event at one moment, whatever its format: what comes next, and whether anything does."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from tournaments.formats import knockout, round_robin
from tournaments.formats.by_hand import PairingError, rearranged
from tournaments.formats.larger_tables import seat_by_standing
from tournaments.formats.standings import Standing, ranked, standings_by_points
from tournaments.formats.swiss import pair_in_twos
from tournaments.formats.tables import Round, Seat, Table


class Format(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"
    KNOCKOUT = "knockout"
    ARENA = "arena"
    TIME_TRIAL = "time_trial"


def suggested_rounds(kind: str, entries: int) -> int:
    """Those before any knockout."""
    if kind == Format.ROUND_ROBIN:
        return round_robin.round_count(max(2, entries))
    return math.ceil(math.log2(max(2, entries))) if kind == Format.SWISS else 0


@dataclass(frozen=True)
class Event:
    format: str
    table_size: int
    planned_rounds: int
    # How many go into a knockout after those rounds.
    final: int
    # All who take part or did, and those who still do.
    seeds: Sequence[int]
    active: Collection[int]
    rounds: Sequence[Round] = ()
    knockout_rounds: Sequence[Round] = ()

    @cached_property
    def round_count(self) -> int:
        """Those before any knockout. Pairing a round robin by hand can add to the plan."""
        if self.format == Format.ROUND_ROBIN and self.rounds:
            return len(self.rounds) + round_robin.rounds_left(self.rounds)
        return self.planned_rounds

    @property
    def is_in_knockout(self) -> bool:
        """Whether the next round is one."""
        return bool(self.knockout_rounds) or len(self.rounds) >= self.round_count

    @property
    def knockout_size(self) -> int:
        return self.table_size if self.format == Format.KNOCKOUT else 2

    def contenders(self) -> list[int]:
        """Who may play the next round, in the order that it is seeded by."""
        active = [entry for entry in self.seeds if entry in self.active]
        if self.knockout_rounds:
            through = knockout.through(self.knockout_rounds[-1])
            return [entry for entry in active if entry in through]
        if self.is_in_knockout and self.format != Format.KNOCKOUT:
            return [row.entry for row in self.standings() if row.entry in self.active][: self.final]
        return active

    def pair(
        self, fixed: Sequence[Sequence[int]] = (), byes: Mapping[int, float] | None = None
    ) -> list[Table]:
        """The next round. Whoever is in neither `fixed` nor `byes` is paired as usual."""
        byes, contenders = byes or {}, self.contenders()
        placed = self._check(contenders, fixed, byes)
        wishes = [*fixed, *([entry] for entry in byes)]
        if self.is_in_knockout:
            bracket = rearranged(self._bracket(contenders), wishes)
            return [_table(number, entries) for number, entries in sorted(bracket.items())]
        if self.format == Format.ROUND_ROBIN:
            groups = round_robin.next_round(contenders, self.rounds, wishes)
            return [self._in_round_robin(table) for table in _numbered(groups)]
        tables = _numbered([*fixed, *self._swiss([e for e in contenders if e not in placed])])
        return tables + [
            Table.bye_for(n, *bye) for n, bye in enumerate(byes.items(), len(tables) + 1)
        ]

    def standings(self) -> list[Standing]:
        rows = standings_by_points(self.format, self.seeds, self.rounds or self.knockout_rounds)
        if not self.knockout_rounds:
            return rows
        reached = knockout.progress(self.knockout_rounds, self.active)
        return ranked(rows, lambda row: reached.get(row.entry, (0, -row.rank)))

    def final_standings(self) -> list[Standing]:
        """The standings of an event that is over, in which first place has to be won.

        If a knockout was left undecided, the rounds before it decide among those who were still in.
        Failing that, they share the last of their places, as everybody does if nobody played.
        """
        rows = self.standings()
        if not any(row.has_played for row in rows):
            return [row._replace(rank=len(rows)) for row in rows]
        if not self.knockout_rounds:
            return rows
        still_in = knockout.still_in(self.knockout_rounds[-1]).intersection(self.active)
        rows = ranked(rows, lambda row: (0 if row.entry in still_in else -row.rank,))
        if self.rounds:
            before = standings_by_points(self.format, self.seeds, self.rounds)
            earlier = {row.entry: row.rank for row in before}
            rows = ranked(rows, lambda row: (-row.rank, -earlier[row.entry] * (row.rank == 1)))
        leaders = sum(row.rank == 1 for row in rows)
        return [row._replace(rank=max(row.rank, leaders)) for row in rows]

    def _swiss(self, rest: list[int]) -> list[list[int]]:
        if len(rest) < 2:
            return [rest] if rest else []
        if self.table_size == 2:
            return pair_in_twos(rest, self.rounds)
        return seat_by_standing(rest, self.rounds, self.table_size)

    def _bracket(self, seeds: list[int]) -> dict[int, list[int]]:
        if self.knockout_rounds:
            return knockout.next_round(self.knockout_rounds[-1], seeds, self.knockout_size)
        return knockout.first_round(seeds, self.knockout_size)

    def _in_round_robin(self, table: Table) -> Table:
        """Sitting out earns nothing, and whoever has withdrawn forfeits."""
        if table.bye is not None:
            return table._replace(bye=0)
        if all(entry in self.active for entry in table.entries):
            return table
        seats = (Seat(entry, rank=1 if entry in self.active else None) for entry in table.entries)
        return table._replace(seats=tuple(seats), finished=True)

    def _check(
        self, contenders: list[int], fixed: Sequence[Sequence[int]], byes: Mapping[int, float]
    ) -> set[int]:
        named = [*(entry for table in fixed for entry in table), *byes]
        most = self.knockout_size if self.is_in_knockout else self.table_size
        if strangers := set(named).difference(contenders):
            raise PairingError(f"Entry {min(strangers)} is not in this round.")
        if len(set(named)) < len(named):
            raise PairingError("An entry can have only one place in a round.")
        if not all(2 <= len(table) <= most for table in fixed):
            raise PairingError(f"A table has {'2' if most == 2 else f'2 to {most}'} entries.")
        return set(named)


def _numbered(groups: Sequence[Sequence[int]]) -> list[Table]:
    byes_last = sorted(groups, key=lambda group: len(group) == 1)
    return [_table(number, entries) for number, entries in enumerate(byes_last, start=1)]


def _table(number: int, entries: Sequence[int]) -> Table:
    return Table.of(number, entries) if len(entries) > 1 else Table.bye_for(number, entries[0], 1)
