"""The types and limits that all the modules of the roster reader share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from config.common.pasted_text import without_invisible
from config.common.turns import in_turns
from tournaments.errors import EventError
from tournaments.models import MOST_ENTRIES

LARGEST_FILE: Final = 1024 * 1024
MOST_NAMES: Final = MOST_ENTRIES
# With room for titles, sums and rows that are left out.
MOST_ROWS: Final = MOST_NAMES + 500
MOST_COLUMNS: Final = 200
# A header is looked for in this many filled rows.
TOP_ROWS: Final = 30


class RosterError(EventError):
    """The roster cannot be used as it is."""

    def __init__(self, detail: str, code: str = "bad_roster", status: int = 400) -> None:
        super().__init__(code, detail, status)


def too_many() -> RosterError:
    detail = _("A roster has %(most)s names at most.") % {
        "most": number_format(MOST_NAMES, force_grouping=True)
    }
    return RosterError(detail, "too_many")


class Choices(NamedTuple):
    """What the person pointed at. The rest is guessed. Rows, columns and sheets count from 1."""

    columns: Sequence[int] = ()
    from_row: int | None = None
    encoding: str | None = None
    sheet: int | None = None
    # Rows to take, though they would be left out with a note or as a duplicate.
    keep: Sequence[int] = ()


class Note(NamedTuple):
    code: str
    detail: str
    row: int | None = None


class Row(NamedTuple):
    number: int
    cells: list[str]
    is_hidden: bool = False

    def cell(self, column: int) -> str:
        return self.cells[column - 1] if column <= len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        """The numbers of the columns that hold something."""
        return [column for column, cell in enumerate(self.cells, 1) if cell]


@dataclass
class Sheet:
    """A file's filled rows, whether they came from text or from a workbook."""

    rows: list[Row]
    notes: list[Note] = field(default_factory=list)
    hidden_columns: set[int] = field(default_factory=set)
    # Of text: whether another encoding would read it differently.
    has_code_page: bool = False
    # Of a workbook: this sheet's number, and the titles of all.
    number: int = 1
    titles: list[str] = field(default_factory=list)

    @property
    def width(self) -> int:
        return max((row.filled[-1] for row in self.rows), default=0)


def filled_rows(numbered: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Row]:
    for number, cells in in_turns(numbered):
        if any(cells):
            tidy = [cell and _tidy(cell) for cell in cells[:MOST_COLUMNS]]
            # A workbook's rows come padded to the full width, which every later step would pay for.
            while tidy and not tidy[-1]:
                tidy.pop()
            if tidy:
                yield Row(number, tidy)


def _tidy(cell: str) -> str:
    return without_invisible(cell).strip().strip(",;").strip()
