"""What the preview of a roster shows. Each of its buttons leads to the preview of other choices."""

from base64 import b64encode
from collections.abc import Collection, Iterator
from typing import Final, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tournaments.roster.entering import Fault, Roster
from tournaments.roster.parameters import query_for
from tournaments.roster.reading import open_sheet, read_sheet
from tournaments.roster.sheets import Choices, Note, RosterError

_ROWS_SHOWN: Final = 60
_CODE_PAGES: Final = {
    "cp1252": _("Western European"),
    "mac_roman": _("Western European, from a Mac"),
    "cp850": _("Western European, from DOS"),
    "cp1250": _("Central European"),
    "cp1257": _("Baltic"),
    "cp1254": _("Turkish"),
    "cp1251": _("Cyrillic"),
    "cp1253": _("Greek"),
    "cp1255": _("Hebrew"),
    "cp1256": _("Arabic"),
    "cp874": _("Thai"),
    "cp1258": _("Vietnamese"),
    "gb18030": _("Chinese, simplified"),
    "cp950": _("Chinese, traditional"),
    "cp932": _("Japanese"),
    "cp949": _("Korean"),
}


class Option(NamedTuple):
    key: int | str
    label: str | Promise
    query: str
    is_chosen: bool
    sample: str = ""


class Column(NamedTuple):
    number: int
    # Its place in the name, from 1, if it is used.
    place: int | None
    query: str


class Line(NamedTuple):
    number: int
    # Each with whether it is part of a name.
    cells: list[tuple[str, bool]]
    gives_name: bool
    query: str


class Preview:
    """Raises `RosterError` if the file cannot be shown at all."""

    def __init__(self, data: bytes, taken: Collection[str], choices: Choices) -> None:
        self._data, self._choices = data, choices
        self.sheet = open_sheet(data, choices)
        self.roster, self.question = Roster(notes=self.sheet.notes), ""
        try:
            self.roster = read_sheet(self.sheet, taken, choices)
        except RosterError as error:
            if not self.sheet.rows and not self.sheet.titles[1:]:
                raise
            self.question = str(error)

    @property
    def encoded(self) -> str:
        return b64encode(self._data).decode()

    @property
    def query(self) -> str:
        return query_for(self._choices)

    @property
    def reset_query(self) -> str | None:
        """Leads back to the guess, if the person has left it."""
        plain = query_for(Choices(encoding=self._choices.encoding, sheet=self._choices.sheet))
        return plain if plain != self.query else None

    @property
    def more_rows(self) -> int:
        return len(self.sheet.rows[_ROWS_SHOWN:])

    def columns(self) -> Iterator[Column]:
        used = self.roster.columns
        for number in range(1, self.sheet.width + 1):
            if number in used:
                place, then = used.index(number) + 1, [each for each in used if each != number]
            else:
                # The first press replaces a guess, and later ones add to the choice.
                place, then = None, [*(used if self._choices.columns else ()), number]
            yield Column(number, place, query_for(self._choices._replace(columns=then or [number])))

    def lines(self) -> Iterator[Line]:
        named, columns = set(self.roster.rows), range(1, self.sheet.width + 1)
        for row in self.sheet.rows[:_ROWS_SHOWN]:
            gives_name = row.number in named
            used = self.roster.columns_by_row[row.number] if gives_name else []
            cells = [(row.cell(at), at in used) for at in columns]
            query = query_for(self._choices._replace(from_row=row.number))
            yield Line(row.number, cells, gives_name, query)

    def notes(self) -> Iterator[tuple[Note, str | None]]:
        """Each with the query that takes its row after all, if it left one out."""
        left_out = {row.number for row in self.sheet.rows}.difference(self.roster.rows)
        for note in self.roster.notes:
            yield note, self._keeping(note.row) if note.row and note.row in left_out else None

    def faults(self) -> Iterator[tuple[Fault, str | None]]:
        """Each with the query that takes its row as a namesake, if it may be one."""
        repeats = set(self.roster.repeats)
        for fault in self.roster.faults:
            yield fault, self._keeping(fault.row) if fault.row in repeats else None

    def _keeping(self, row: int) -> str:
        return query_for(self._choices._replace(keep=[*self._choices.keep, row]))

    def sheets(self) -> list[Option]:
        return [
            Option(number, title, query_for(Choices(sheet=number)), number == self.sheet.number)
            for number, title in enumerate(self.sheet.titles, 1)
        ]

    def encodings(self) -> Iterator[Option]:
        """The encodings that can decode the file, each with a sample to choose by."""
        if not self.sheet.has_code_page:
            return
        sample = [line for line in self._data.splitlines() if not line.isascii()][:2]
        for name, label in _CODE_PAGES.items():
            try:
                self._data.decode(name)
            except UnicodeDecodeError:
                continue
            query = query_for(self._choices._replace(encoding=name))
            is_chosen = name == (self._choices.encoding or "cp1252")
            yield Option(name, label, query, is_chosen, b" ".join(sample).decode(name)[:60])
