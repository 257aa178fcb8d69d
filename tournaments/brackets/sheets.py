"""Cuts a bracket into sheets, each of which fits a projector or a page at a readable size."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, zip_longest
from typing import Final, TypeVar

from django.utils.translation import gettext as _

from tournaments.brackets.columns import SIDE_NAMES, Column
from tournaments.formats.stages import Side

# A bracket is drawn from the round that has this many tables.
WIDEST_BRACKET: Final = 32
MOST_COLUMNS: Final = 5
# The height of a sheet and that of its headings, counted in names one below the other.
MOST_LINES: Final = 16
HEADING_LINES: Final = 3

Item = TypeVar("Item")


@dataclass(frozen=True)
class Sheet:
    columns: Sequence[Column]
    table_size: int
    # Which it is, of the sheets that share its columns.
    part: int = 1
    parts: int = 1

    @property
    def title(self) -> str:
        first, last = self.columns[0].stage.side, self.columns[-1].stage.side
        if first is Side.WINNERS and last is Side.FINAL:
            # Translators: Heading of the half of a double knockout for those who have not lost,
            # when the tables that decide the event are drawn at its end.
            return _("Winners’ side and finals")
        return str(SIDE_NAMES.get(first, ""))

    @property
    def lines(self) -> int:
        return len(self.columns[0].boxes) * self.table_size

    @property
    def joined_columns(self) -> list[tuple[Column, str]]:
        """Each with how lines lead from it to the next: "pairs", "straight" or not at all."""

        def join(column: Column, following: Column | None) -> str:
            if following is None or self.table_size > 2:
                return ""
            return "pairs" if len(following.boxes) < len(column.boxes) else "straight"

        return [
            (each, join(each, then)) for each, then in zip_longest(self.columns, self.columns[1:])
        ]

    def has_round(self, number: int, *, own: bool = False) -> bool:
        boxes = (box for each in self.columns if each.stage.round == number for box in each.boxes)
        return any(box.is_own if own else len(box.lines) > 1 for box in boxes)


def sides_of(columns: Sequence[Column]) -> tuple[list[Column], list[Column]]:
    """The winners' side, which leads on to the finals, and then the losers' side."""
    upper = [each for each in columns if each.stage.side is not Side.LOSERS]
    lower = [each for each in columns if each.stage.side is Side.LOSERS]
    return upper, lower


def sheets_of(columns: Sequence[Column], table_size: int) -> list[Sheet]:
    return [
        sheet
        for side in sides_of(columns)
        for run in _evenly(list(dropwhile(_is_left_out, side)), MOST_COLUMNS)
        for sheet in _cut_across(run, table_size)
    ]


def screens_of(sheets: Sequence[Sheet]) -> list[list[Sheet]]:
    """Puts small sheets together, as many as a projector shows at once."""
    screens: list[list[Sheet]] = []
    for sheet in sheets:
        used = sum(each.lines + HEADING_LINES for each in screens[-1]) if screens else MOST_LINES
        if used + sheet.lines > MOST_LINES:
            screens.append([])
        screens[-1].append(sheet)
    return screens


def _is_left_out(column: Column) -> bool:
    has_only_byes = all(box.is_bye or box.is_unused for box in column.boxes)
    return has_only_byes or len(column.boxes) > WIDEST_BRACKET


def _cut_across(columns: Sequence[Column], table_size: int) -> Iterator[Sheet]:
    tall = math.ceil(len(columns[0].boxes) / (MOST_LINES // table_size))
    if tall > len(columns[-1].boxes):
        # The last column has too few tables to share among the parts, so it begins a new sheet.
        kept = sum(len(each.boxes) >= tall for each in columns)
        yield from _cut_across(columns[:kept], table_size)
        yield from _cut_across(columns[kept:], table_size)
        return
    for part in range(tall):
        own = [replace(each, boxes=_share(each.boxes, part, tall)) for each in columns]
        yield Sheet(own, table_size, part + 1, tall)


def _evenly(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    parts = math.ceil(len(items) / most)
    return [_share(items, part, parts) for part in range(parts)]


def _share(items: Sequence[Item], part: int, parts: int) -> Sequence[Item]:
    return items[math.ceil(len(items) * part / parts) : math.ceil(len(items) * (part + 1) / parts)]
