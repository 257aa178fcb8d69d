"""Turns text into a sheet: a CSV file, a pasted list or a mail's recipients."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Final

from django.utils.translation import gettext as _

from config.common.pasted_text import without_list_mark
from config.common.text_files import read_text
from tournaments.roster.layout import find_header
from tournaments.roster.names import has_words
from tournaments.roster.sheets import (
    MOST_ROWS,
    TOP_ROWS,
    Choices,
    Note,
    RosterError,
    Row,
    Sheet,
    filled_rows,
)

# Old Office files, PDF, rich text, web pages and address cards.
_OTHER_FORMAT: Final = re.compile(
    rb"\xd0\xcf\x11\xe0|%PDF|\{\\rtf|\s*<(!doctype|html|table|\?xml)|BEGIN:VCARD", re.IGNORECASE
)
# No text has a zero, so this delimiter leaves each line whole.
_UNSPLIT: Final = "\0"
_DELIMITERS: Final = (_UNSPLIT, "\t", ";", "|", ",", "\uff0c", "\u3001")
_FENCE: Final = re.compile(r"^ *(?:```|~~~).*", re.MULTILINE)
# Excel's hint about the delimiter, a rule under a heading, and the edges of a Markdown table.
_DECORATION: Final = re.compile(r"^sep=.$|^[-=_+|: ]{3,}+$|^\|(?=.*\| *$)", re.MULTILINE)
# Word processors and phones end a line with these too.
_LINE_BREAK: Final = re.compile("[\v\f\u2028\u2029]")
_NEXT_NUMBER: Final = re.compile(r"(?<=\s)(?=\d{1,4}[.)]\s)")
_LAST_OF_LIST: Final = re.compile(r"(?:^|\s)(?:and|und|et|&)\s")
_MAIL_FIELD: Final = re.compile(r"^(?:to|cc|bcc|an|à|para|aan) ?:", re.IGNORECASE)


def text_sheet(data: bytes, choices: Choices) -> Sheet:
    decoded = None if _OTHER_FORMAT.match(data) else read_text(data, choices.encoding)
    if decoded is None and choices.encoding:
        detail = _("This file is not text in the encoding %(encoding)s. Choose another.")
        raise RosterError(detail % {"encoding": choices.encoding})
    if decoded is None:
        raise RosterError(_("This is neither text nor a workbook. Save it as .csv or .xlsx."))
    text, notes = _inside_fences(_LINE_BREAK.sub("\n", decoded.text))
    if not decoded.is_unicode and not choices.encoding:
        detail = _(
            "This file is not Unicode, so it was read as Western European (cp1252). "
            "If the letters look wrong, choose another encoding."
        )
        notes.insert(0, Note("assumed_encoding", detail))
    sheet = _split(_DECORATION.sub("", text), choices)
    return Sheet(sheet.rows, notes + sheet.notes, has_code_page=not decoded.is_unicode)


def _inside_fences(text: str) -> tuple[str, list[Note]]:
    """Keeps only what is between ``` fences, as in a chat. Every line keeps its number."""
    parts = _FENCE.split(text)
    if len(parts) < 3 or not "".join(parts[1::2]).strip():
        return "".join(parts), []

    def only(side: int) -> str:
        return "".join(
            part if at % 2 == side else "\n" * part.count("\n") for at, part in enumerate(parts)
        )

    # Translators: The list stood between two lines of ```, as in Markdown.
    detail = _("“%(text)s” is outside the fenced list, and was left out.")
    outside = filled_rows(enumerate(([line] for line in only(0).split("\n")), 1))
    return only(1), [
        Note("outside_list", detail % {"text": row.cell(1)[:80]}, row.number)
        for row in islice(outside, MOST_ROWS)
    ]


def _split(text: str, choices: Choices) -> Sheet:
    tops = {
        delimiter: _rows(text, delimiter, TOP_ROWS)
        for delimiter in _DELIMITERS
        if delimiter in text or delimiter == _UNSPLIT
    }
    splits = {each: sum(len(row.filled) > 1 for row in top) for each, top in tops.items()}
    headers = {each: header for each, top in tops.items() if (header := find_header(top))}
    # Only a delimiter that splits the header counts: under "Name", "King, Ada" is one name.
    wide = [each for each in headers if headers[each].row.filled[1:]]
    if wide:
        delimiter = min(wide, key=lambda each: (headers[each].doubt, -splits[each]))
    elif "\t" not in text and re.search(r"@[\w.-]++>", text):
        return Sheet(list(islice(filled_rows(_recipients(text)), MOST_ROWS + 1)))
    elif not (headers or choices.columns) and (listed := _running_list(text)):
        return listed
    elif headers or (_has_commas_in_names(text) and max(choices.columns, default=1) == 1):
        delimiter = _UNSPLIT if _UNSPLIT in headers or not headers else next(iter(headers))
    else:
        delimiter = max(splits, key=splits.__getitem__)
    return Sheet(_rows(text, delimiter, MOST_ROWS + 1))


def _rows(text: str, delimiter: str, most: int) -> list[Row]:
    with suppress(csv.Error):
        records = csv.reader(
            io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        return list(islice(filled_rows(enumerate(records, 1)), most))
    # A stray quote must not swallow the rows below it, so each line is read alone.
    lines = (_cells(line, delimiter) for line in text.split("\n"))
    return list(islice(filled_rows(enumerate(lines, 1)), most))


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        raise RosterError(_("A line of this file is far too long for a roster.")) from None


def _has_commas_in_names(text: str) -> bool:
    """Whether commas are only as in "King, Ada", and never as in "Ada,7B"."""
    lines = (line.strip().strip(",;").strip() for line in text.split("\n"))
    return not any(re.search(r"[\t;|\uff0c]|,\S|,[^,]*+,|, +\d", line) for line in lines)


def _running_list(text: str) -> Sheet | None:
    """Several names in a line, as in "Ada, Bo and Cy" or "1. Ada 2. Bo"."""
    cells = [cell.strip() for cell in _running_cells(text.strip()) if cell.strip()]
    # Two single words are more likely a surname and a first name.
    if len(cells) < (2 if all(" " in cell for cell in cells) else 3):
        return None
    rows = list(islice(filled_rows(enumerate(([cell] for cell in cells), 1)), MOST_ROWS + 1))
    names = [without_list_mark(row.cell(1)) for row in rows]
    if not all(has_words(name) and not re.search(r"\d", name) for name in names):
        return None
    return Sheet(rows, [Note("one_line", _("Each line was read as a list of names."))])


def _running_cells(text: str) -> list[str]:
    *wrapped, last = (line.strip() for line in text.split("\n"))
    if not wrapped and re.match(r"1[.)]\s", last):
        return _NEXT_NUMBER.split(last)
    # A list that goes on over several lines has whole names, and a comma at each line's end.
    if wrapped and not all(re.fullmatch(r"(?:[^\s,]++ [^,]++, *+){2,}", line) for line in wrapped):
        return []
    delimiter = next((each for each in _DELIMITERS if each in text), _UNSPLIT)
    *cells, final = _cells(" ".join([*wrapped, last]), delimiter) or [""]
    return [*cells, *_LAST_OF_LIST.split(final, maxsplit=1)] if cells else []


def _recipients(text: str) -> Iterator[tuple[int, list[str]]]:
    """A row for each recipient of a mail. A comma alone may be inside a name: "Lind, Bo"."""
    number = 0
    for line_number, line in enumerate(text.split("\n"), 1):
        for listed in _MAIL_FIELD.sub("", line).split(";"):
            ends = [comma.end() for comma in re.finditer(r"(?:>|@[\w.-]++)\s*+,", listed)]
            for start, end in zip([0, *ends], [*ends, None], strict=True):
                if recipient := listed[start:end].strip(" ,"):
                    number = max(number + 1, line_number)
                    yield number, [recipient]
