"""Takes the names out of a sheet, and accounts for every row that gives none."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from config.common.pasted_text import without_address, without_list_mark
from config.common.turns import in_turns
from tournaments.roster.entering import Roster, enter_people
from tournaments.roster.headings import Certainty
from tournaments.roster.layout import (
    Header,
    as_later_header,
    columns_under,
    columns_without_header,
    find_header,
)
from tournaments.roster.names import has_words
from tournaments.roster.non_names import describe, why_no_person
from tournaments.roster.sheets import (
    LARGEST_FILE,
    MOST_NAMES,
    MOST_ROWS,
    Choices,
    Note,
    RosterError,
    Row,
    Sheet,
    too_many,
)
from tournaments.roster.text import text_sheet
from tournaments.roster.workbook import workbook_sheet


class _Table(NamedTuple):
    """A sheet may have several, one below the other, each with its own order of columns."""

    header: Header | None
    rows: list[Row]


def read_roster(data: bytes, taken: Collection[str] = (), choices: Choices | None = None) -> Roster:
    """`taken` has the keys of the names that are in use already. Raises `RosterError`."""
    choices = choices or Choices()
    return read_sheet(open_sheet(data, choices), taken, choices)


def open_sheet(data: bytes, choices: Choices) -> Sheet:
    if len(data) > LARGEST_FILE:
        raise RosterError(_("A roster may have 1 MB at most."), "too_large", 413)
    is_workbook = data[:2] == b"PK" and b"\0" in data
    sheet = workbook_sheet(data, choices) if is_workbook else text_sheet(data, choices)
    if len(sheet.rows) > MOST_ROWS:
        raise too_many()
    return sheet


def read_sheet(sheet: Sheet, taken: Collection[str], choices: Choices) -> Roster:
    header = find_header(sheet.rows)
    from_row = choices.from_row or (header.row.number + 1 if header else 1)
    body = [row for row in sheet.rows if row.number >= from_row or row.number in choices.keep]
    if not body:
        raise RosterError(_("There are no names in this roster."))
    kept = {choices.from_row, *choices.keep}
    first, *later = _tables(header, body, kept)
    roster = Roster(notes=list(sheet.notes), columns=_columns(sheet, header, first.rows, choices))
    roster.notes += _column_notes(sheet, header, roster.columns, choices)
    roster.notes += _top_notes(sheet.rows, header, {row.number for row in body})
    people = _people(roster, first, roster.columns, kept)
    for table in later:
        if header and table.header:
            wanted = [header.row.cell(at) for at in roster.columns]
            columns = _later_columns(sheet, table.header, table.rows, wanted)
            roster.notes.append(_later_table_note(table.header, columns))
            people += _people(roster, table, columns, kept)
    roster.notes = list(dict.fromkeys(roster.notes))
    if len(people) > MOST_NAMES:
        raise too_many()
    enter_people(roster, people, taken, choices.keep)
    if 2 * sum(map(has_words, roster.names)) < len(roster.names):
        detail = _("Most of these names have no letters. They may be from the wrong column.")
        roster.notes.append(Note("no_letters", detail))
    roster.notes.sort(key=lambda note: note.row or 0)
    return roster


def _tables(header: Header | None, body: list[Row], kept: Collection[int | None]) -> list[_Table]:
    tables = [_Table(header, [])]
    for row in in_turns(body):
        above = tables[-1].header
        is_new = above and row.cells != above.row.cells and not row.is_hidden
        if header and is_new and row.number not in kept and (found := as_later_header(row, header)):
            tables.append(_Table(found, []))
        else:
            tables[-1].rows.append(row)
    return tables


def _later_columns(sheet: Sheet, header: Header, rows: list[Row], wanted: list[str]) -> list[int]:
    """The columns under the headings that gave the first table's names, or else a new guess."""
    by_heading = {header.row.cell(at).casefold(): at for at in reversed(header.row.filled)}
    columns = [by_heading[key] for each in wanted if (key := each.casefold()) in by_heading]
    if len(set(columns)) == len(wanted):
        return columns
    return columns_under(header, rows, sheet.hidden_columns)


def _later_table_note(header: Header, columns: list[int]) -> Note:
    detail = _("“%(text)s” begins another table, whose names were taken from column %(columns)s.")
    values = {"text": describe(header.row), "columns": " + ".join(map(str, columns))}
    return Note("heading", detail % values, header.row.number)


def _columns(sheet: Sheet, header: Header | None, body: list[Row], choices: Choices) -> list[int]:
    if choices.columns:
        if (last := max(choices.columns)) > sheet.width:
            raise RosterError(_("This roster has no column %(number)d.") % {"number": last})
        return list(dict.fromkeys(choices.columns))
    if header:
        return columns_under(header, body, sheet.hidden_columns)
    if columns := columns_without_header(body):
        return columns
    raise RosterError(
        _(
            "Which columns have the names? There are several, and no header says. "
            "Choose each column that has a part of the name, in order."
        )
    )


def _column_notes(
    sheet: Sheet, header: Header | None, columns: list[int], choices: Choices
) -> Iterator[Note]:
    def label(column: int) -> str:
        heading = header.row.cell(column)[:40] if header else ""
        return f"{column} ({heading})" if heading else str(column)

    filled = {column for row in in_turns(sheet.rows) for column in row.filled}
    if not choices.columns and len(filled) > 1:
        detail = _("The names were taken from column %(columns)s.")
        yield Note("assumed_columns", detail % {"columns": " + ".join(map(label, columns))})
    for column in sorted(filled.difference(columns)):
        heading = header.headings.get(column) if header else None
        if column in sheet.hidden_columns:
            detail = _("The hidden column %(column)s was left out.")
            yield Note("hidden_column", detail % {"column": label(column)})
        elif heading and heading.certainty != Certainty.HANDLE and not choices.columns:
            detail = _("Column %(column)s may have names too, and was left out.")
            yield Note("other_column", detail % {"column": label(column)})


def _top_notes(rows: list[Row], header: Header | None, body: set[int]) -> Iterator[Note]:
    for row in rows:
        if row.number in body:
            continue
        if not header or row != header.row:
            code, detail = "above_names", _("“%(text)s” is above the first name, and was left out.")
        elif not header.is_unmistakable:
            code, detail = "heading", _("“%(text)s” was taken as the heading.")
        else:
            continue
        yield Note(code, detail % {"text": describe(row)}, row.number)


def _people(
    roster: Roster, table: _Table, columns: list[int], kept: Collection[int | None]
) -> list[tuple[Row, str]]:
    """The rows that stand for somebody, each with its name as typed."""
    header, body = table
    roster.columns_by_row |= {row.number: columns for row in body}
    typed = [" ".join(filter(None, map(row.cell, columns))) for row in in_turns(body)]
    bare = _without_counting([without_list_mark(name) for name in in_turns(typed)])
    if bare != typed:
        roster.notes.append(
            Note("list_marks", _("Bullets and numbering were taken off the names."))
        )
    rows, names = list[Row](), list[str]()
    for row, name in in_turns(zip(body, bare, strict=True)):
        if row.number not in kept and (
            note := why_no_person(row, name, rows, body, header and header.row)
        ):
            roster.notes.append(note)
        else:
            rows.append(row)
            names.append(name)
    if any(name != without_address(name) for name in in_turns(names)):
        roster.notes.append(
            Note("addresses", _("E-mail addresses and phone numbers were left out."))
        )
    people = list(zip(rows, names, strict=True))
    roster.notes += _misplaced(people, columns)
    return people


def _misplaced(people: list[tuple[Row, str]], columns: list[int]) -> Iterator[Note]:
    """Notes the rows that have their columns in another order, with no header to say so."""
    # Whatever is beside a plain name, such as a class, is no name.
    plain = [row for row, name in in_turns(people) if _is_plain(name)]
    usual = {row.cell(at) for row in plain for at in row.filled if at not in columns}
    for row, name in in_turns(people if plain else ()):
        beside = [row.cell(at) for at in row.filled if at not in columns]
        candidates = [cell for cell in beside if _is_plain(cell) and cell not in usual]
        if candidates and name and not _is_plain(name):
            detail = _("“%(name)s” was taken as the name, but it may be “%(other)s”.")
            values = {"name": name[:80], "other": candidates[0][:80]}
            yield Note("doubtful_name", detail % values, row.number)


def _is_plain(text: str) -> bool:
    return has_words(text) and not re.search(r"\d", text)


def _without_counting(names: list[str]) -> list[str]:
    """A bare number is taken off only if the list counts up, so "50 Cent" stays whole."""
    found = [re.match(r"(\d{1,4})\s+(?=\S)", name) for name in names]
    numbers = [int(match[1]) for match in found if match]
    if len(numbers) < 2 or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return names
    return [
        name[match.end() :] if match else name for name, match in zip(names, found, strict=True)
    ]
