"""A knockout as it is drawn: the tables that have been seated, and those still to come."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Self, TypeAlias

from tournaments.formats.tables import Table


class Side(StrEnum):
    """The part of a bracket. A single knockout has only the first."""

    MAIN = "main"
    WINNERS = "winners"
    LOSERS = "losers"
    FINAL = "final"


class Awaited(NamedTuple):
    """Stands for the winner or the loser of a table that is not decided."""

    is_winner: bool
    round: int
    table: int


Holder: TypeAlias = int | Awaited


class Place(NamedTuple):
    """A place for one table. With one holder it is a bye, and with none it stays empty."""

    number: int
    holders: Sequence[Holder] = ()
    # Once its round has begun.
    table: Table | None = None

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(table.number, table.entries, table)

    @property
    def entries(self) -> list[int]:
        return [each for each in self.holders if not isinstance(each, Awaited)]

    @property
    def awaited(self) -> list[Awaited]:
        return [each for each in self.holders if isinstance(each, Awaited)]

    @property
    def is_bye(self) -> bool:
        return len(self.holders) == 1

    @property
    def winners(self) -> list[int]:
        return [seat.entry for seat in self.table.seats if seat.advances] if self.table else []


class Stage(NamedTuple):
    """A column of a bracket."""

    side: Side
    # Its position on that side, from 1.
    number: int
    # The event's round in which it is played. None if it is left out, having only byes.
    round: int | None
    places: Sequence[Place]

    @property
    def has_begun(self) -> bool:
        return any(place.table for place in self.places)

    @property
    def is_second_final(self) -> bool:
        return self.side is Side.FINAL and self.number == 2
