"""The shape of a double knockout: when each table is played, and where its two players go next."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple, Self

from tournaments.formats.stages import Side


class Spot(NamedTuple):
    """Where a table is in the bracket. Stages count from 1, and rows from 0."""

    side: Side
    stage: int
    row: int = 0


FINAL: Final = Spot(Side.FINAL, 1)
SECOND_FINAL: Final = Spot(Side.FINAL, 2)


@dataclass(frozen=True)
class Layout:
    # How many stages the winners' side has.
    depth: int

    @classmethod
    def for_field(cls, entries: int) -> Self:
        return cls(max(1, (entries - 1).bit_length()))

    @cached_property
    def timetable(self) -> list[list[Spot]]:
        """The tables of each round, in the order of their numbers.

        The losers' side has about twice the stages. So the winners' side plays every other round,
        instead of finishing early and leaving its winner to wait for half of the event.
        """
        rounds = [self._column(Side.WINNERS, 1)]
        for stage in range(2, self.depth + 1):
            both = self._column(Side.WINNERS, stage) + self._column(Side.LOSERS, 2 * stage - 3)
            rounds += [both, self._column(Side.LOSERS, 2 * stage - 2)]
        return [*rounds, [FINAL], [SECOND_FINAL]]

    @cached_property
    def step_of(self) -> dict[Spot, int]:
        """Each table's position in the timetable, from 1."""
        return {spot: step for step, spots in enumerate(self.timetable, start=1) for spot in spots}

    def after_a_win(self, spot: Spot) -> Spot | None:
        side, stage, row = spot
        if side is Side.FINAL:
            return SECOND_FINAL if spot == FINAL else None
        # An odd stage of the losers' side is followed by one as wide, into which others drop.
        if side is Side.LOSERS and stage % 2:
            return Spot(side, stage + 1, row)
        return FINAL if self._width(side, stage) == 1 else Spot(side, stage + 1, row // 2)

    def after_a_first_loss(self, spot: Spot) -> Spot | None:
        side, stage, row = spot
        if side is not Side.WINNERS:
            return SECOND_FINAL if spot == FINAL else None
        if stage == 1:
            return Spot(Side.LOSERS, 1, row // 2) if self.depth > 1 else FINAL
        return Spot(Side.LOSERS, 2 * stage - 2, self.drop_row(stage, row))

    def drop_row(self, stage: int, row: int) -> int:
        """The row of the losers' side for whoever loses in this row of the winners' side.

        The same row holds the very players whom they have beaten. So stage by stage the order is
        reversed, reversed within each half, has its halves swapped, and is left as it is.
        """
        width = self._width(Side.WINNERS, stage)
        half = width // 2
        # The width is a power of two, so each of those orders flips some bits of the row.
        # Halves of one row cannot be reversed, so they are swapped.
        flips = (width - 1, half - 1 or half, half, 0)
        return (row ^ flips[(stage - 2) % len(flips)]) % width

    def _width(self, side: Side, stage: int) -> int:
        halvings = stage if side is Side.WINNERS else (stage + 1) // 2 + 1
        return 1 << (self.depth - halvings)

    def _column(self, side: Side, stage: int) -> list[Spot]:
        return [Spot(side, stage, row) for row in range(self._width(side, stage))]
