"""The stages of a bracket with names in place of ids, as one viewer sees them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.formats.stages import Awaited, Holder, Place, Side, Stage
from tournaments.formats.tables import Seat
from tournaments.models import Entry

SIDE_NAMES: Final = {
    # Translators: The half of a double knockout for those who have not lost.
    Side.WINNERS: gettext_lazy("Winners’ side"),
    # Translators: The half of a double knockout for those who have lost once.
    Side.LOSERS: gettext_lazy("Losers’ side"),
}


@dataclass(frozen=True)
class Line:
    """One player of a box: an entry, or else whoever is awaited."""

    entry: Entry | None = None
    awaited: Awaited | None = None
    seat: Seat | None = None
    is_own: bool = False


@dataclass(frozen=True)
class Box:
    place: Place
    lines: Sequence[Line]
    # No table will ever be here.
    is_unused: bool

    @property
    def is_bye(self) -> bool:
        return self.place.is_bye

    @property
    def is_passage(self) -> bool:
        """A bye for somebody who is not known yet, which is drawn as a mere line."""
        return self.is_bye and self.lines[0].awaited is not None

    @property
    def is_on(self) -> bool:
        return self.place.table is not None and not self.place.table.finished

    @property
    def is_decided(self) -> bool:
        return self.place.table is not None and self.place.table.finished and not self.is_bye

    @property
    def is_own(self) -> bool:
        return any(line.is_own for line in self.lines)

    @property
    def carries_own(self) -> bool:
        """Whether the viewer went on from here, along the line that is drawn."""
        return any(line.is_own and line.seat and line.seat.advances for line in self.lines)


@dataclass(frozen=True)
class Column:
    stage: Stage
    # Such as "Semi-finals". Most stages of a double knockout go by their round alone.
    name: str
    boxes: Sequence[Box]

    @property
    def label(self) -> str:
        """Says where in the bracket a table is, on a page that does not draw it."""
        return self.name or str(SIDE_NAMES.get(self.stage.side, ""))


def name_by_width(tables: int) -> str:
    # Translators: The last round of a knockout.
    names = {1: _("Final"), 2: _("Semi-finals"), 4: _("Quarter-finals")}
    # Translators: Heading of an early round of a knockout, with so many matches.
    other = ngettext("%(count)d table", "%(count)d tables", tables) % {"count": tables}
    return names.get(tables, other)


def columns_of(
    stages: Sequence[Stage], entries: Mapping[int, Entry], own: Entry | None, *, in_twos: bool
) -> list[Column]:
    def line(holder: Holder, place: Place) -> Line:
        if isinstance(holder, Awaited):
            return Line(awaited=holder)
        seat = place.table.seats[place.holders.index(holder)] if place.table else None
        return Line(entries[holder], seat=seat, is_own=entries[holder] == own)

    def box(place: Place) -> Box:
        lines = [line(holder, place) for holder in place.holders]
        return Box(place, lines, is_unused=in_twos and not lines)

    last = {stage.side: stage.number for stage in stages}
    return [
        Column(stage, _name(stage, last[stage.side]), [box(place) for place in stage.places])
        for stage in stages
    ]


def _name(stage: Stage, last_of_its_side: int) -> str:
    if stage.side is Side.MAIN:
        return name_by_width(len(stage.places))
    if stage.side is Side.FINAL:
        # Translators: Played in a double knockout if the unbeaten player loses the final.
        return _("Second final") if stage.is_second_final else _("Final")
    if stage.number < last_of_its_side:
        return ""
    # Translators: The last table of each half of a double knockout. Its winner goes to the final.
    return _("Winners’ final") if stage.side is Side.WINNERS else _("Losers’ final")
