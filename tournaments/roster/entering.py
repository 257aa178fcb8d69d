"""Turns the rows that stand for people into a roster of distinct, valid names."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import name_key
from config.common.pasted_text import without_address, without_list_mark
from config.common.spreadsheets import csv_chunks
from config.common.turns import in_turns
from tournaments.roster.names import clean_name, numbered
from tournaments.roster.sheets import Note, Row


class Fault(NamedTuple):
    row: int
    detail: str


@dataclass
class Roster:
    names: list[str] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    # The columns that were joined, and the row of each name.
    columns: list[int] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    # The rows among the faults that may be another person of the same name after all.
    repeats: list[int] = field(default_factory=list)
    # The columns that each row was read from, which in a later table may not be `columns`.
    columns_by_row: dict[int, list[int]] = field(default_factory=dict)

    def as_csv(self) -> str:
        """A roster file with these names."""
        rows = [(name, number) for number, name in enumerate(self.names, 1)]
        return b"".join(csv_chunks(["name", "row"], [rows])).decode()


def enter_people(
    roster: Roster, people: Sequence[tuple[Row, str]], taken: Collection[str], kept: Collection[int]
) -> None:
    """Rows with one name are two people if anything else in them differs, or if they are kept."""
    first_rows = dict[tuple[str, ...], int]()
    in_file, given = {name_key(name) for _row, name in people}, set[str]()
    for row, typed in in_turns(people):
        try:
            name = _name_in(typed)
        except ValidationError as error:
            roster.faults.append(Fault(row.number, error.messages[0]))
            continue
        first_row = first_rows.setdefault(_identity(row), row.number)
        if first_row != row.number and row.number not in kept:
            detail = _("%(name)s is a duplicate of row %(row)d.")
            roster.faults.append(Fault(row.number, detail % {"name": name, "row": first_row}))
            roster.repeats.append(row.number)
            continue
        shown = _free_name(name, given.union(taken) if row.number in kept else given, in_file)
        given.add(name_key(shown))
        if name_key(shown) in taken:
            detail = _("%(name)s is entered already.")
            roster.faults.append(Fault(row.number, detail % {"name": shown}))
            roster.repeats.append(row.number)
            continue
        if shown != name:
            detail = _("Somebody else is called %(name)s too, so this one is %(shown)s.")
            roster.notes.append(
                Note("namesake", detail % {"name": name, "shown": shown}, row.number)
            )
        roster.names.append(shown)
        roster.rows.append(row.number)


def _name_in(typed: str) -> str:
    name = without_address(typed)
    if typed and not name:
        raise ValidationError(_("There is an e-mail address, but no name."))
    return clean_name(name)


def _identity(row: Row) -> tuple[str, ...]:
    """What must be equal for two rows to be duplicates. Numbering counts, but bullets do not."""
    cells = (cell if re.search(r"\d", cell) else without_list_mark(cell) for cell in row.cells)
    return tuple(name_key(" ".join(cell.split())) for cell in cells if cell)


def _free_name(name: str, given: set[str], in_file: set[str]) -> str:
    if name_key(name) not in given:
        return name
    others = (numbered(name, number) for number in count(2))
    return next(
        each for each in others if (key := name_key(each)) not in given and key not in in_file
    )
