"""Turns an .xlsx workbook into a sheet: the one that the person chose, or the likeliest."""

import io
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import IO, Any, Final
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from tournaments.roster.layout import find_header
from tournaments.roster.sheets import (
    LARGEST_FILE,
    MOST_COLUMNS,
    MOST_ROWS,
    TOP_ROWS,
    Choices,
    Note,
    RosterError,
    Row,
    Sheet,
    filled_rows,
    too_many,
)

_LARGEST_UNPACKED: Final = 20 * LARGEST_FILE
_MOST_SHEETS: Final = 100
_LAST_ROW: Final = 20_000


def workbook_sheet(data: bytes, choices: Choices) -> Sheet:
    try:
        if sum(each.file_size for each in ZipFile(io.BytesIO(data)).infolist()) > _LARGEST_UNPACKED:
            raise _too_large()
        with warnings.catch_warnings(action="ignore"):
            return _read(data, choices.sheet)
    except RosterError:
        raise
    except Exception:  # A damaged workbook fails in any number of ways.
        raise RosterError(_("This workbook cannot be read. Save it as .xlsx or .csv.")) from None


def _too_large() -> RosterError:
    detail = _(
        "This workbook is too large: the limits are %(sheets)s sheets, %(rows)s rows and "
        "%(size)s MB unpacked. Save the names alone."
    )
    rows, size = number_format(_LAST_ROW, force_grouping=True), _LARGEST_UNPACKED // 2**20
    return RosterError(detail % {"sheets": _MOST_SHEETS, "rows": rows, "size": size}, "too_large")


def _read(data: bytes, chosen: int | None) -> Sheet:
    from openpyxl.reader.excel import ExcelReader  # Slow to load, and seldom needed.

    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
    # The sheets are counted before any of them is opened.
    reader.read_manifest()
    reader.read_workbook()
    if len(reader.parser.sheets) > _MOST_SHEETS:
        raise _too_large()
    reader.read()
    sheets = dict(enumerate(reader.wb.worksheets, 1))
    if chosen and chosen not in sheets:
        raise RosterError(_("This workbook has no sheet %(number)d.") % {"number": chosen})
    tops = {number: list(islice(_rows(sheet), TOP_ROWS)) for number, sheet in sheets.items()}

    def doubt(number: int) -> tuple[int, ...]:
        is_hidden, header = sheets[number].sheet_state != "visible", find_header(tops[number])
        return is_hidden, not tops[number], not header, header.certainty if header else 0

    number = chosen or min(sheets, key=doubt)
    paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    with reader.archive.open(paths[sheets[number].title]) as xml:
        hidden_rows, hidden_columns = _survey(xml, reader.shared_strings)
    rows = islice(_rows(sheets[number]), MOST_ROWS + 1)
    return Sheet(
        [row._replace(is_hidden=row.number in hidden_rows) for row in rows],
        [_left_out(sheets[other]) for other in sheets if other != number and tops[other]],
        hidden_columns,
        number=number,
        titles=[sheet.title for sheet in sheets.values()],
    )


def _rows(sheet: Any) -> Iterator[Row]:
    values = sheet.iter_rows(min_row=1, max_row=_LAST_ROW, max_col=MOST_COLUMNS, values_only=True)
    return filled_rows(
        (number, ["" if cell is None else str(cell) for cell in row])
        for number, row in enumerate(values, 1)
        if row.count(None) < len(row)
    )


def _survey(xml: IO[bytes], strings: Sequence[str]) -> tuple[set[int], set[int]]:
    """Hidden rows and columns. openpyxl tells them only after loading every cell at once.

    This is much quicker than reading the cells, so it also refuses a sheet that is too long.
    """
    rows, columns, number, filled = set[int](), set[int](), 0, 0
    # openpyxl has opened this sheet already, with a parser that refuses entities.
    for _event, element in iterparse(xml):  # noqa: S314
        if element.tag.endswith("}row"):
            number = int(element.get("r", number + 1))
            if _is_hidden(element):
                rows.add(number)
            if any(element.itertext()) and any(_is_filled(cell, strings) for cell in element):
                filled += 1
                if number > _LAST_ROW or filled > MOST_ROWS:
                    raise _too_large() if number > _LAST_ROW else too_many()
            element.clear()
        elif element.tag.endswith("}col") and _is_hidden(element):
            last = min(int(element.attrib["max"]), MOST_COLUMNS)
            columns.update(range(max(int(element.attrib["min"]), 1), last + 1))
    return rows, columns


def _is_hidden(element: Element) -> bool:
    return element.get("hidden") in ("1", "true")


def _is_filled(cell: Element, strings: Sequence[str]) -> bool:
    """A formula alone does not count: a form may have one in thousands of empty rows."""
    text = "".join(text for part in cell if not part.tag.endswith("}f") for text in part.itertext())
    return any(map(str.isalnum, strings[int(text)] if text and cell.get("t") == "s" else text))


def _left_out(sheet: Any) -> Note:
    if sheet.sheet_state == "visible":
        code, detail = "other_sheet", _("The sheet “%(title)s” was left out.")
    else:
        code, detail = "hidden_sheet", _("The hidden sheet “%(title)s” was left out.")
    return Note(code, detail % {"title": sheet.title})
