"""Guesses which row is the header, and which columns have the names."""

import re
from collections.abc import Collection, Sequence
from typing import Final, NamedTuple

from tournaments.roster.headings import Certainty, Heading, Part, is_known_heading, read_heading
from tournaments.roster.names import has_words
from tournaments.roster.sheets import TOP_ROWS, Row
from tournaments.roster.vocabulary import ALSO_NAMES, PREFERRED, fold, words_in

# Chinese, Japanese, Korean and Vietnamese names are written with the surname first.
_SURNAME_FIRST: Final = re.compile("[姓苗성]|họ", re.IGNORECASE)
_LOOKED_AT: Final = 6
_SECOND_SURNAME: Final = frozenset(("segundo", "materno", "2"))


class Header(NamedTuple):
    row: Row
    headings: dict[int, Heading]

    @property
    def certainty(self) -> Certainty:
        return min(heading.certainty for heading in self.headings.values())

    @property
    def doubt(self) -> tuple[bool, Certainty]:
        """A sort key, the likeliest header first. A caption comes last: it may be a title."""
        return _is_caption(self.row), self.certainty

    @property
    def is_unmistakable(self) -> bool:
        """Whether it cannot be a person, as a lone "Nimi" could but "Name" could not."""
        cells = self.row.cells
        return "name" in map(str.casefold, cells) or sum(map(is_known_heading, cells)) > 1


def find_header(rows: Sequence[Row]) -> Header | None:
    top = rows[:TOP_ROWS]
    headers = [Header(row, found) for at, row in enumerate(top) if (found := _headings(top, at))]
    return min(
        headers,
        key=lambda each: (each.doubt, -len(each.row.filled), -len(each.headings)),
        default=None,
    )


def as_later_header(row: Row, first: Header) -> Header | None:
    """The row as the header of another table below the first, if it can be nothing else."""
    cells = [row.cell(at) for at in row.filled]
    known = set(map(fold, first.row.cells))
    is_reordered = bool(cells[1:]) and known.issuperset(map(fold, cells))
    # Most rows are people, so look at little of each.
    likely = [cell for cell in cells[:_LOOKED_AT] if fold(cell) not in ALSO_NAMES]
    if not (is_reordered or "name" in map(fold, likely) or sum(map(is_known_heading, likely)) > 1):
        return None
    headings = {at: found for at in row.filled if (found := read_heading(row.cell(at)))}
    if not headings:
        return None
    header = Header(row, headings)
    # "Student" is also a role, but then the row has somebody's name too.
    is_all_headings = header.certainty == Certainty.PERSON and all(map(is_known_heading, cells))
    return (
        header if is_reordered or is_all_headings or header.certainty == Certainty.EXACT else None
    )


def _is_caption(row: Row) -> bool:
    """A cell that is alone in its row, or a label and its value: "Teacher:", "Ms Fox"."""
    first, *others = (row.cell(at).endswith(":") for at in row.filled)
    return not others or (first and not others[0])


def _headings(rows: Sequence[Row], at: int) -> dict[int, Heading]:
    row = rows[at]
    return {
        column: heading
        for column in row.filled
        if (heading := read_heading(row.cell(column))) and _is_credible(heading, rows, at, column)
    }


def _is_credible(heading: Heading, rows: Sequence[Row], at: int, column: int) -> bool:
    """Whether the cells round it confirm a heading, which a name or remark may resemble."""
    row, text = rows[at], rows[at].cell(column)
    if any(is_known_heading(row.cell(other)) for other in row.filled if other != column):
        return heading.certainty == Certainty.EXACT or not _recurs(rows, row, column)
    if heading.part == Part.INFIX or (at and fold(text) in ALSO_NAMES):
        return False
    if heading.certainty == Certainty.EXACT:
        return not re.search(r"\d", " ".join(words_in(text)))
    if heading.certainty == Certainty.MENTION and not (text[-1] in "?:\uff1f" or row.filled[1:]):
        return False
    # Below the top, it must be the first row of its width: rows above it are then only titles.
    is_first = all(
        len(above.filled) < len(row.filled) or (row.filled[1:] and _is_caption(above))
        for above in rows[:at]
    )
    return (is_first or (at <= 3 and not row.filled[1:])) and not _recurs(rows, row, column)


def _recurs(rows: Sequence[Row], row: Row, column: int) -> bool:
    """Whether other rows have the same cell, as in a column of roles that says "student"."""
    return any(
        other.cell(column) == row.cell(column) and other.cells != row.cells and other.filled[1:]
        for other in rows
    )


def columns_under(header: Header, body: Sequence[Row], hidden: Collection[int]) -> list[int]:
    """The columns that make up a name, in the order in which they are joined."""
    # A form that was answered anonymously has an empty "Name" beside its own question.
    counts = {at: sum(has_words(row.cell(at)) for row in body) for at in header.headings}
    shown = [at for at in counts if at not in hidden and counts[at]] or list(counts)
    fullest = max(counts[at] for at in shown)
    usable = [at for at in shown if 2 * counts[at] >= fullest]
    preference = {at: _preference(header.row.cell(at)) for at in usable}
    usable.sort(key=preference.__getitem__)
    surest = min(header.headings[at].certainty for at in usable)

    def having(part: Part, among: list[int]) -> list[int]:
        return [at for at in among if header.headings[at] == (surest, part)]

    whole, either = having(Part.WHOLE, usable)[:1], having(Part.ANY, usable)[:1]
    first, surnames = having(Part.FIRST, shown)[:1], having(Part.LAST, shown)
    second = [at for at in surnames[1:] if _SECOND_SURNAME & set(words_in(header.row.cell(at)))]
    last = surnames[:1] + second[:1]
    if not (first or last):
        return sorted(whole + either, key=preference.__getitem__)[:1] or usable[:1]
    if not (first and last):
        if whole or not either or _includes(either, first + last, body):
            return whole or either or first or last
        first, last = first or either, last or either
    if _SURNAME_FIRST.search(header.row.cell(last[0])):
        return last + first
    return first + having(Part.INFIX, shown)[:1] + last


def _preference(heading: str) -> int:
    joined = "".join(words_in(heading))
    return PREFERRED.index(joined) if joined in PREFERRED else len(PREFERRED)


def _includes(whole: list[int], part: list[int], body: Sequence[Row]) -> bool:
    """Whether "Name" has the whole name already, though a part of it has a column too."""
    pairs = [(fold(row.cell(whole[0])), fold(row.cell(part[0]))) for row in body]
    found = sum(bool(piece) and piece in name and " " in name for name, piece in pairs)
    return 2 * found > len(pairs)


def columns_without_header(rows: Sequence[Row]) -> list[int]:
    """The columns with the names, or none if there are several and the person must choose."""
    wide = [row for row in rows if row.filled[1:]]
    if not wide:
        return sorted({row.filled[0] for row in rows})
    wordy = {column for row in wide for column in row.filled if has_words(row.cell(column))}
    return list(wordy) if len(wordy) == 1 else []
