"""The knockout as a format. Its bracket is in `knockout`, since other formats end in one too."""

from typing import TYPE_CHECKING

from tournaments.formats.base import EventFormat, Settings
from tournaments.formats.knockout import round_count
from tournaments.formats.messages import gettext_noop

if TYPE_CHECKING:
    from tournaments.formats.event import Event


class Knockout(EventFormat):
    """The format in which everybody goes straight into the bracket, with no rounds before."""

    # Translators: A format: whoever loses is out.
    label = gettext_noop("Knockout")
    template = "tournaments/formats/knockout.html"
    options = EventFormat.options | {"table_size"}
    closed_message = gettext_noop("A knockout takes no entries once it has begun.")

    def expected_rounds(self, settings: Settings, entries: int, planned: int) -> int:
        return round_count(entries, settings.table_size)

    def qualifiers(self, event: "Event") -> list[int]:
        return [entry for entry in event.seeds if entry in event.active]

    def knockout_size(self, table_size: int) -> int:
        return table_size
