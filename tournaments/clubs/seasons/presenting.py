"""A season as its pages show it."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Final, NamedTuple

from django.utils.functional import cached_property

from accounts.models import User
from config.common.templatetags import formats
from tournaments import player_ids
from tournaments.clubs.models import LEADING_ROLES, Role, Season
from tournaments.clubs.seasons import fixtures
from tournaments.clubs.seasons.tables import Row, SeasonTable, table_of
from tournaments.models import Status, Tournament
from tournaments.presenting import ROWS_SHOWN, TOP_PLACES
from tournaments.templatetags.events import points

# With more events than this, their points go under each name, as they do on a phone.
MOST_COLUMNS: Final = 12


class Fixture(NamedTuple):
    event: Tournament
    day: date
    # A private event's address lets anybody in, so it is linked only where it would be listed.
    is_linked: bool
    # Its place among the season's events of that day, if there are several.
    turn: int | None = None

    @property
    def heading(self) -> str:
        short = formats.day(self.day, "short")
        return f"{short} ({self.turn})" if self.turn else short


class Cell(NamedTuple):
    """A score as it is written. A long season has thousands, but few headings and figures."""

    heading: str
    points: str
    counts: bool


class Line(NamedTuple):
    row: Row
    cells: list[Cell | None]
    is_own: bool

    @property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell]


def _turns(days: list[date]) -> list[int | None]:
    held = Counter(days)
    return [days[: at + 1].count(day) if held[day] > 1 else None for at, day in enumerate(days)]


@dataclass
class SeasonPage:
    season: Season
    viewer: User | None
    shows_all: bool = False

    @cached_property
    def table(self) -> SeasonTable:
        return table_of(self.season)

    @cached_property
    def role(self) -> str | None:
        own = self.season.club.members.filter(user=self.viewer.pk if self.viewer else None)
        return own.values_list("role", flat=True).first()

    @property
    def is_leader(self) -> bool:
        return self.role in LEADING_ROLES

    @cached_property
    def fixtures(self) -> list[Fixture]:
        listed = fixtures.listed_for(self.season, self.viewer)
        days = [fixtures.day_of(event) for event in self.table.events]
        return [
            Fixture(event, day, event.id in listed, turn)
            for event, day, turn in zip(self.table.events, days, _turns(days), strict=True)
        ]

    @cached_property
    def columns(self) -> list[Fixture]:
        return [each for each in self.fixtures if each.event.status == Status.FINISHED]

    @property
    def has_columns(self) -> bool:
        return len(self.columns) <= MOST_COLUMNS

    @property
    def has_dropped(self) -> bool:
        return any(not score.counts for row in self.table.rows for score in row.scores)

    @cached_property
    def lines(self) -> list[Line]:
        """The top of the table, and the viewer's own row."""
        own = self.viewer and player_ids.of_account(self.viewer.pk)
        headings, written = [each.heading for each in self.columns], cache(points)

        def cells(row: Row) -> list[Cell | None]:
            return [
                Cell(heading, written(score.points), score.counts) if score else None
                for heading, score in zip(headings, row.cells, strict=True)
            ]

        return [
            Line(row, cells(row), row.player.id == own)
            for index, row in enumerate(self.table.rows)
            if self.shows_all or index < ROWS_SHOWN or row.player.id == own
        ]

    @property
    def is_cut_short(self) -> bool:
        return len(self.lines) < len(self.table.rows)

    @property
    def projected_lines(self) -> list[Line]:
        """A projector shows no child at the bottom of a list."""
        if not self.season.club.is_class:
            return self.lines
        return [line for line in self.lines if line.row.rank <= TOP_PLACES and line.row.points]

    @cached_property
    def real_names(self) -> dict[str, str]:
        """By player, for a class's teachers."""
        if self.role != Role.TEACHER:
            return {}
        pupils = self.season.club.pupils
        return {player_ids.of_account(pupil.user_id): pupil.name for pupil in pupils}
