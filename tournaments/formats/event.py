"""An event at one moment, whatever its format: what comes next, and whether anything does."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tournaments.formats.base import EventFormat
from tournaments.formats.by_hand import PairingError
from tournaments.formats.knockout import Bracket
from tournaments.formats.messages import gettext_noop
from tournaments.formats.registry import FORMATS
from tournaments.formats.standings import Standing, ranked
from tournaments.formats.tables import Round, Table


@dataclass(frozen=True)
class Event:
    format: str
    table_size: int
    planned_rounds: int
    # How many go into a knockout after those rounds.
    final: int
    # Everybody who takes part or did, in seed order.
    seeds: Sequence[int]
    # Those who have not withdrawn.
    active: Collection[int]
    rounds: Sequence[Round] = ()
    knockout_rounds: Sequence[Round] = ()

    @property
    def kind(self) -> EventFormat:
        return FORMATS[self.format]

    @cached_property
    def round_count(self) -> int:
        """How many rounds come before any knockout. Pairing by hand can add to the plan."""
        return self.kind.round_count(self)

    @property
    def is_in_knockout(self) -> bool:
        """Whether the next round, if there is any, belongs to the knockout."""
        return bool(self.knockout_rounds) or len(self.rounds) >= self.round_count

    @property
    def knockout_size(self) -> int:
        return self.kind.knockout_size(self.table_size)

    @cached_property
    def bracket(self) -> Bracket:
        return self.kind.bracket_type(self)

    def contenders(self) -> list[int]:
        """Who may play the next round, in the order that it is seeded by."""
        active = [entry for entry in self.seeds if entry in self.active]
        if self.knockout_rounds:
            through = self.bracket.through()
            return [entry for entry in active if entry in through]
        return self.kind.qualifiers(self) if self.is_in_knockout else active

    def pair(
        self, fixed: Sequence[Sequence[int]] = (), byes: Mapping[int, float] | None = None
    ) -> list[Table]:
        """The next round. Whoever is in neither `fixed` nor `byes` is paired as usual."""
        byes, contenders = byes or {}, self.contenders()
        self._check(contenders, fixed, byes)
        if not self.is_in_knockout:
            return self.kind.seat(self, fixed, byes)
        return self.bracket.seat([*fixed, *([entry] for entry in byes)])

    def standings(self) -> list[Standing]:
        rows = self.kind.standings(self.seeds, self.rounds or self.knockout_rounds)
        if not self.knockout_rounds:
            return rows
        reached = self.bracket.progress()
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
        still_in = self.bracket.still_in().intersection(self.active)
        rows = ranked(rows, lambda row: (0 if row.entry in still_in else -row.rank,))
        if self.rounds:
            before = self.kind.standings(self.seeds, self.rounds)
            earlier = {row.entry: row.rank for row in before}
            rows = ranked(rows, lambda row: (-row.rank, -earlier[row.entry] * (row.rank == 1)))
        leaders = sum(row.rank == 1 for row in rows)
        return [row._replace(rank=max(row.rank, leaders)) for row in rows]

    def _check(
        self, contenders: list[int], fixed: Sequence[Sequence[int]], byes: Mapping[int, float]
    ) -> None:
        named = [*(entry for table in fixed for entry in table), *byes]
        most = self.knockout_size if self.is_in_knockout else self.table_size
        if strangers := set(named).difference(contenders):
            message = gettext_noop("Entry %(entry)d is not in this round.")
            raise PairingError(message, entry=min(strangers))
        if len(set(named)) < len(named):
            raise PairingError(gettext_noop("An entry can have only one place in a round."))
        if any(not 2 <= len(table) <= most for table in fixed):
            if most == 2:
                raise PairingError(gettext_noop("A table has 2 entries."))
            raise PairingError(gettext_noop("A table has 2 to %(most)d entries."), most=most)
