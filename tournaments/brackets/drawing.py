"""What each page draws of an event's bracket, and what the bracket means for the viewer."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import dropwhile
from typing import Final

from django.utils.functional import cached_property

from tournaments.brackets.columns import Box, Column, columns_of
from tournaments.brackets.sheets import WIDEST_BRACKET, Sheet, screens_of, sheets_of, sides_of
from tournaments.formats.event import Event
from tournaments.formats.stages import Stage
from tournaments.formats.tables import results
from tournaments.models import Entry

SHEETS_ON_THE_OVERVIEW: Final = 3
COLUMNS_ON_A_PROJECTOR: Final = 3
COLUMNS_UNDER_THE_PODIUM: Final = 2


def stages_of(state: Event, *, is_over: bool) -> list[Stage]:
    """An event that is over has no stages to come."""
    stages = state.bracket.stages() if state.knockout_rounds else []
    while is_over and stages and not stages[-1].has_begun:
        stages.pop()
    return stages


@dataclass
class Drawing:
    state: Event
    entries: Mapping[int, Entry]
    own: Entry | None
    is_over: bool

    @cached_property
    def columns(self) -> list[Column]:
        in_twos = self.state.knockout_size == 2
        columns = columns_of(self.state.bracket.stages(), self.entries, self.own, in_twos=in_twos)
        return columns[: len(stages_of(self.state, is_over=self.is_over))]

    @property
    def latest_round(self) -> int:
        return len(self.state.rounds) + len(self.state.knockout_rounds)

    @cached_property
    def round_in_view(self) -> int:
        """The round that is on or, between rounds, the next."""
        is_done = all(table.finished for table in self.state.knockout_rounds[-1])
        return self.latest_round + (is_done and not self.is_over)

    @cached_property
    def by_table(self) -> dict[int, Column]:
        """The column of each table, by its id."""
        places = ((place, each) for each in self.columns for place in each.stage.places)
        return {place.table.id: column for place, column in places if place.table}

    @cached_property
    def alone_in_round(self) -> dict[int | None, Column]:
        """By round, the column that has it to itself."""
        rounds = [each.stage.round for each in self.columns]
        return {
            each.stage.round: each for each in self.columns if rounds.count(each.stage.round) == 1
        }

    @cached_property
    def still_in(self) -> set[int]:
        return self.state.bracket.still_in()

    @cached_property
    def losses(self) -> Counter[int]:
        """By entry, for those who have any."""
        seats = (seat for _, seat in results(self.state.knockout_rounds))
        return Counter(seat.entry for seat in seats if not seat.advances)

    # Sheets

    @cached_property
    def may_have_second_final(self) -> bool:
        """Whether that depends on a final that is still to be decided."""
        last = self.columns[-1]
        return last.stage.is_second_final and any(line.awaited for line in last.boxes[0].lines)

    @cached_property
    def sheets(self) -> list[Sheet]:
        return sheets_of(self._certain, self.state.knockout_size)

    @cached_property
    def overview(self) -> list[Sheet]:
        """All of a small bracket. Of a large one, the viewer's sheet or another that is in play."""
        if len(self.sheets) <= SHEETS_ON_THE_OVERVIEW:
            return self.sheets
        own = [each for each in self.sheets if each.has_round(self.round_in_view, own=True)]
        return (own or [each for each in self.sheets if each.has_round(self.round_in_view)])[:1]

    @cached_property
    def screens(self) -> list[list[Sheet]]:
        """For the projector: the whole bracket if it fits one screen, or else from this round on.

        It is empty while the round has too many tables to draw.
        """
        current = [each for each in self.columns if each.stage.round == self.round_in_view]
        if self.is_over or any(len(each.boxes) > WIDEST_BRACKET for each in current):
            return []
        if len(whole := screens_of(self.sheets)) == 1:
            return whole
        sheets = [
            sheet
            for side in sides_of(self._certain)
            for sheet in sheets_of(self._next_columns(side), self.state.knockout_size)
        ]
        if len(screens := screens_of(sheets)) == 1:
            return screens
        return screens_of([each for each in sheets if each.has_round(self.round_in_view)])

    @property
    def closing_sheets(self) -> list[Sheet]:
        upper, _lower = sides_of(self.columns)
        return sheets_of(upper[-COLUMNS_UNDER_THE_PODIUM:], self.state.knockout_size)

    def _next_columns(self, side: list[Column]) -> list[Column]:
        ahead = dropwhile(lambda each: (each.stage.round or 0) < self.round_in_view, side)
        return list(ahead)[:COLUMNS_ON_A_PROJECTOR]

    @property
    def _certain(self) -> list[Column]:
        return self.columns[:-1] if self.may_have_second_final else self.columns

    # The viewer's own part

    @cached_property
    def path(self) -> list[Column]:
        """The viewer's tables so far and their next, each as a column of one box."""
        own = ((each, box) for each in self.columns for box in each.boxes if box.is_own)
        return [replace(column, boxes=[box]) for column, box in own if _counts_for_a_path(box)]

    @property
    def own_next_round(self) -> int | None:
        """The round of the viewer's next table, if that has not begun."""
        last = self.path[-1] if self.path else None
        return last.stage.round if last and last.boxes[0].place.table is None else None

    @property
    def own_losses(self) -> int:
        return self.losses[self.own.pk] if self.own else 0

    @property
    def is_viewer_out(self) -> bool:
        return self.own is None or self.own.pk not in self.still_in


def _counts_for_a_path(box: Box) -> bool:
    """A bye counts once it has been had."""
    return box.place.table is not None or not box.is_bye
