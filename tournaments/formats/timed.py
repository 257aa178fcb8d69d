"""The base of the formats that run for a fixed time, in which there are no rounds to wait for."""

from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, ClassVar, Protocol

from tournaments.formats.base import EventFormat, Settings
from tournaments.formats.tables import Table

if TYPE_CHECKING:
    from tournaments.formats.event import Event


class Floor(Protocol):
    """A running event, as far as its format may see and change it. `tournaments.timed` has it."""

    @property
    def settings(self) -> Settings: ...

    def state(self) -> "Event": ...

    def time_left(self) -> timedelta: ...

    def willing(self) -> set[int]:
        """The entries that have neither withdrawn nor paused."""

    def waiting(self) -> dict[int, float | None]:
        """The willing entries at no table, with the seconds since their last game, if any."""

    def has_game_on(self) -> bool: ...

    def has_game_due_by_the_end(self) -> bool:
        """Whether a game whose time runs out before the event's has no result yet."""

    def add_round(self, tables: Sequence[Table]) -> None:
        """Makes a new deal, and opens a game of it for each table."""

    def pause_absentees(self) -> None: ...

    def finish_rounds(self) -> None:
        """Ends the rounds whose tables all have results, which unseals their games."""


class TimedFormat(EventFormat):
    template = "tournaments/formats/base.html"
    has_rounds = False
    options = frozenset(("minutes",))
    # How often `act` is called while the event is not paused. None is only at the start and end.
    act_every: ClassVar[timedelta | None] = None

    def why_closed(self, rounds_begun: int, rounds_planned: int) -> str | None:
        return None

    def begin(self, floor: Floor) -> None:
        """Called once, at the start."""

    def act(self, floor: Floor) -> None:
        """Seats whoever should play now."""

    def settle(self, floor: Floor) -> bool:
        """Called after every change to the event. Returns whether the event is over."""
        return floor.time_left() <= timedelta(0) and not floor.has_game_on()
