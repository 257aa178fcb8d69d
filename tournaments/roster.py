"""Reads the names from a roster, however people typed or saved it."""

import csv
import io
import re
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Final, NamedTuple, TypeAlias
from zipfile import ZipFile

from django.core.exceptions import ValidationError

from accounts.models import name_key
from accounts.names import tidy_name
from config.spreadsheets import csv_chunks
from config.text_files import decode
from tournaments.errors import EventError
from tournaments.models import ENTRY_NAME_LENGTH, MOST_ENTRIES

LARGEST_FILE: Final = 1024 * 1024
_LARGEST_UNPACKED: Final = 20 * LARGEST_FILE
_MOST_ROWS: Final = 20_000
_HEADER_WITHIN: Final = 20

# Headings without case, spaces or punctuation, the likeliest first.
_WHO: Final = ("player", "pupil", "student", "participant", "entrant", "member")
_WHOLE: Final = ("name", "fullname", "names", *(f"{who}name" for who in _WHO), "displayname")
_VAGUE: Final = (*_WHO, *(f"{who}s" for who in _WHO), "username", "nickname")
_FIRST: Final = ("firstname", "first", "givenname", "forename", "firstnames", "forenames")
_LAST: Final = ("lastname", "last", "surname", "familyname")

# Each with its number in the file.
Rows: TypeAlias = list[tuple[int, list[str]]]


class Fault(NamedTuple):
    row: int
    detail: str


@dataclass
class Roster:
    names: list[str] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def as_csv(self) -> str:
        """A file that reads back as exactly these names."""
        return b"".join(csv_chunks(["name", "row"], [[(name, 1) for name in self.names]])).decode()


class _Header(NamedTuple):
    is_vague: bool
    at: int
    columns: list[int]


def read_roster(data: bytes, taken: Collection[str] = ()) -> Roster:
    """`taken` has the keys of the names that are entered already. Raises `EventError`."""
    if len(data) > LARGEST_FILE:
        raise EventError("too_large", "A roster may have 1 MB at most.", 413)
    named = list(
        _names(
            _workbook_readings(data)
            if data[:2] == b"PK" and b"\0" in data
            else _text_readings(data)
        )
    )
    if len(named) > MOST_ENTRIES:
        raise _unusable(f"An event has {MOST_ENTRIES:,} entries at most.", "too_many")
    if not named:
        raise _unusable("There are no names in this roster.")
    roster, first_rows = Roster(), dict[str, int]()
    for row, typed in named:
        try:
            name = clean_name(typed)
        except ValidationError as error:
            roster.faults.append(Fault(row, error.messages[0]))
            continue
        if (key := name_key(name)) in taken:
            roster.faults.append(Fault(row, f"{name} is entered already."))
        elif first_rows.setdefault(key, row) != row:
            roster.faults.append(Fault(row, f"{name} is a duplicate of row {first_rows[key]}."))
        else:
            roster.names.append(name)
    return roster


def clean_name(typed: str) -> str:
    if not typed.strip():
        raise ValidationError("There is no name.")
    # An apostrophe is how a spreadsheet, or our export, keeps such a name from being a formula.
    return tidy_name(re.sub(r"^'(?=[=+\-@])", "", typed.strip()), ENTRY_NAME_LENGTH)


def _unusable(detail: str, code: str = "bad_roster") -> EventError:
    return EventError(code, detail, 400)


def _names(readings: list[Rows]) -> Iterator[tuple[int, str]]:
    """A file has several readings: by each delimiter, or of each sheet."""
    found = [(header, rows) for rows in readings if (header := _find_header(rows))]
    if not found:
        yield from _bare_names(next((rows for rows in readings if rows), []))
        return
    header, rows = min(found, key=lambda each: (each[0].is_vague, -len(each[1][each[0].at][1])))
    headings = rows[header.at][1]
    for number, cells in rows[header.at + 1 :]:
        if cells != headings:
            yield number, " ".join(cells[at] for at in header.columns if at < len(cells))


def _bare_names(rows: Rows) -> Iterator[tuple[int, str]]:
    for number, cells in rows:
        # "King, Ada" is a name, and "Ada,7B" two columns.
        name, *others = filter(None, cells)
        if others or re.search(r"\t|;|,\S|,.*,", name):
            raise _unusable(
                f"Row {number} has several columns, and no header says which has the names. "
                "Add a header with “name”, or with “first name” and “last name”."
            )
        yield number, name


def _find_header(rows: Rows) -> _Header | None:
    headers = []
    for at, (_, cells) in enumerate(rows[:_HEADER_WITHIN]):
        words = [re.sub(r"\(.*?\)|[\W_]", "", cell.casefold()) for cell in cells]
        whole, vague, first, last = (
            [words.index(word) for word in kind if word in words][:1]
            for kind in (_WHOLE, _VAGUE, _FIRST, _LAST)
        )
        # Beside a column for one part of the name, "name" is the other part.
        if last and not first and "name" in words:
            first = [words.index("name")]
        if columns := (first + last if first and last else whole or first or last):
            headers.append(_Header(False, at, columns))
        elif vague:
            headers.append(_Header(True, at, vague))
    return min(headers, default=None)


def _text_readings(data: bytes) -> list[Rows]:
    text = decode(data)
    if text is None or data.startswith((b"\xd0\xcf", b"%PDF")):
        raise _unusable("This is neither text nor a workbook. Save it as .csv or .xlsx.")
    readings = []
    # The first splits nothing, for a file with one name a line.
    for delimiter in "\0,;\t":
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True
        )
        try:
            readings.append(_filled((reader.line_num, cells) for cells in reader))
        except csv.Error:
            continue
    return readings


def _workbook_readings(data: bytes) -> list[Rows]:
    import openpyxl  # Slow to load, and seldom needed.

    try:
        if sum(each.file_size for each in ZipFile(io.BytesIO(data)).infolist()) > _LARGEST_UNPACKED:
            raise _unusable("This workbook is too large. Save the names alone.", "too_large")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = (
                sheet.iter_rows(min_row=1, max_row=_MOST_ROWS, max_col=40, values_only=True)
                for sheet in book.worksheets[:5]
            )
            return [
                _filled(
                    enumerate(
                        (["" if cell is None else str(cell) for cell in row] for row in rows), 1
                    )
                )
                for rows in sheets
            ]
    except EventError:
        raise
    except Exception:  # A damaged workbook fails in any number of ways.
        raise _unusable("This workbook cannot be read. Save it as .xlsx or .csv.") from None


def _filled(rows: Iterator[tuple[int, list[str]]]) -> Rows:
    """Without empty rows, and no more than it takes to know that there are too many."""
    stripped = (
        (number, [cell.strip().strip(",;\t").strip() for cell in cells]) for number, cells in rows
    )
    return list(islice((row for row in stripped if any(row[1])), MOST_ENTRIES + 2 * _HEADER_WITHIN))
