"""What follows from an event's results, worked out before the event is locked.

On SQLite every move waits for that lock, and a large event is slow to read, rank and pair. So
`running.changing` looks ahead first. An outlook is used only if the event has turned out as it was
foreseen, so a wrong guess costs time and nothing else.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q
from django.utils.functional import cached_property

from tournaments.formats import tables
from tournaments.formats.event import Event
from tournaments.loading import Played, load_played, state_of
from tournaments.models import Table, Tournament


class Draw(NamedTuple):
    """The next round."""

    tables: list[tables.Table]
    # Pairing by hand can add to the plan. Neither of these counts in a knockout.
    planned_rounds: int = 0
    rematches: int = 0


class Outlook:
    def __init__(self, state: Event, played: Played, marks: object = None) -> None:
        self.state, self.played, self.marks = state, played, marks
        self._draws: dict[str, Draw] = {}
        self._ranks: dict[int, int] | None = None

    @cached_property
    def is_complete(self) -> bool:
        """Whether no round can follow."""
        return len(self.state.contenders()) < 2

    def final_ranks(self) -> dict[int, int]:
        """By entry. It is empty if nobody played."""
        if self._ranks is None:
            rows = self.state.final_standings()
            was_played = any(row.has_played for row in rows)
            self._ranks = {row.entry: row.rank for row in rows if was_played}
        return self._ranks

    def draw(self, fixed: Sequence[Sequence[int]], byes: Mapping[int, float]) -> Draw:
        """Raises `PairingError`."""
        if (key := repr((list(fixed), byes))) not in self._draws:
            self._draws[key] = _draw(self.state, fixed, byes)
        return self._draws[key]


def foresee(event: Tournament, without: Collection[int] = ()) -> Outlook:
    """For an event that is not locked, as it will be once the entries `without` are withdrawn."""
    # The marks are read first, so that a result which comes in meanwhile makes them outdated.
    marks, played = _marks(event), load_played(event)
    return Outlook(state_of(event, played, without), played, marks)


def of(event: Tournament) -> Outlook:
    """For an event that is locked."""
    known = event.outlook
    if known is None or known.marks != _marks(event):
        played = load_played(event)
        return Outlook(state_of(event, played), played)
    state = state_of(event, known.played)
    return known if state == known.state else Outlook(state, known.played)


def _marks(event: Tournament) -> tuple[int, dict[str, Any]]:
    """They change with any table or result. A game's end does not raise the event's version."""
    return event.version, Table.objects.filter(round__tournament=event).aggregate(
        tables=Count("id"),
        with_scores=Count("id", filter=Q(scored=True)),
        done=Count("id", filter=Q(finished=True)),
        latest=Max("finished_at"),
    )


def _draw(state: Event, fixed: Sequence[Sequence[int]], byes: Mapping[int, float]) -> Draw:
    paired = state.pair(fixed, byes)
    if state.is_in_knockout:
        return Draw(paired)
    met = tables.meetings(state.rounds)
    return Draw(
        paired,
        planned_rounds=replace(state, rounds=[*state.rounds, paired]).round_count,
        rematches=sum(any(met[pair] for pair in tables.meetings([[each]])) for each in paired),
    )
