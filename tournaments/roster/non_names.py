"""Recognises the rows that are no person: titles, repeated headings, sums and the like."""

import math
import re
from collections.abc import Sequence
from typing import Final

from django.utils.translation import gettext as _

from tournaments.roster import vocabulary as known
from tournaments.roster.names import has_words
from tournaments.roster.sheets import Note, Row
from tournaments.roster.vocabulary import fold, words_in

_BESIDE_SUMMARY: Final = known.SUMMARY | known.SUMMARY_FILLER | known.PERSON | known.FILLER
_BESIDE_MARKING: Final = _BESIDE_SUMMARY | known.MAYBE_SUMMARY | known.MARKING
# Canvas adds this pupil to every course.
_TEST_STUDENT: Final = ("student, test", "test student")


def why_no_person(
    row: Row, name: str, above: Sequence[Row], body: Sequence[Row], header: Row | None
) -> Note | None:
    """A note if the row is to be left out. `above` has the rows taken as people so far."""
    if row.is_hidden:
        code, detail = "hidden_row", _("“%(text)s” is in a hidden row, and was left out.")
    elif header and _texts(row) == _texts(header):
        code, detail = "heading", _("“%(text)s” repeats the heading, and was left out.")
    elif _is_summary(row, name, above) or _is_marking(row, name, body):
        code, detail = "summary", _("“%(text)s” looks like a row of figures, and was left out.")
    elif _is_label(row, name, is_first=not (above or header)):
        code, detail = "title", _("“%(text)s” looks like a title, and was left out.")
    elif not row.filled[1:] and _is_sentence(name):
        code, detail = "remark", _("“%(text)s” looks like a remark, and was left out.")
    elif fold(name) in _TEST_STUDENT:
        code, detail = "test_student", _("“%(text)s” looks like a test account, and was left out.")
    else:
        return None
    return Note(code, detail % {"text": name[:80] or describe(row)}, row.number)


def describe(row: Row) -> str:
    return ", ".join(filter(None, row.cells))[:80]


def _texts(row: Row) -> list[str]:
    return [cell.casefold() for cell in row.cells if cell]


def _is_summary(row: Row, name: str, above: Sequence[Row]) -> bool:
    # The label of a sum may be in any column, when the names' own holds a count or nothing.
    for label in [name] if has_words(name) else filter(None, row.cells):
        words = {word for word in words_in(label) if not word.isdigit()}
        if words & known.SUMMARY and words <= _BESIDE_SUMMARY:
            return True
        if len(words) == 1 and words <= known.MAYBE_SUMMARY and _adds_up(row, above):
            return True
    count = re.fullmatch(r"(\d+) (\w+)", fold(name))
    return bool(count and count[1] == str(len(above)) and count[2] in known.PERSON)


def _is_marking(row: Row, name: str, body: Sequence[Row]) -> bool:
    """Whether it is a gradebook's row of full marks, weights or the like."""
    words = set(words_in(name))
    figures = [at for at in row.filled if not has_words(row.cell(at))]
    if not figures or len(row.filled) > len(figures) + 1 or not words <= _BESIDE_MARKING:
        return False
    if words != {"max"}:
        return not words.isdisjoint(known.MARKING)
    # Max is a name too. Full marks come first, top everybody's, and stand among whole names.
    column = next(at for at in row.filled if at not in figures)
    return (
        row is body[0]
        and len(body) > 1
        and all(" " in other.cell(column) for other in body[1:])
        and all(
            (_figure(other.cell(at)) or 0) <= (_figure(row.cell(at)) or 0)
            for other in body
            for at in figures
        )
    )


def _is_sentence(text: str) -> bool:
    words = text.split()
    return len(words) > 3 and text[-1] in ".!?" and sum(map(str.islower, words[-3:])) == 3


def _adds_up(row: Row, above: Sequence[Row]) -> bool:
    """Whether the row's last figure is the sum, the mean or the count of those above it."""
    column = row.filled[-1]
    figure = _figure(row.cell(column))
    if figure is None:
        return False
    figures = [each for other in above if (each := _figure(other.cell(column))) is not None]
    results = [sum(figures), sum(figures) / len(figures)] if figures else [len(above)]
    return any(math.isclose(figure, result, abs_tol=0.051) for result in results)


def _figure(cell: str) -> float | None:
    found = re.search(r"-?\d{1,12}(?:[.,]\d{1,12})?", cell)
    return float(found[0].replace(",", ".")) if found else None


def _is_label(row: Row, name: str, *, is_first: bool) -> bool:
    if row.filled[1:]:
        return False
    if name.endswith((":", "\uff1a")) or re.match(r"#+ ", name):
        return True
    if len(words := words_in(name)) < 2:
        return False
    if words[0] in known.TITLE | known.FOOTER and any(map(str.isdigit, words)):
        return True
    return is_first and (words[0] in known.TITLE or words[-1] in known.TITLE)
