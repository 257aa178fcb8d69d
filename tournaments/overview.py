"""The parts of an event's overview that everybody sees alike, made once for all of its viewers.

A part is named by the id of the element that holds it. The rest of the page is the viewer's own,
and `Overview.key_for` says when that has to be fetched again.
"""

import hashlib
import re
import time
from collections import OrderedDict
from typing import Any, Final, NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import get_language

from config.common import turns
from tournaments.brackets.sheets import WIDEST_BRACKET
from tournaments.models import Entry, Seat, Tournament
from tournaments.notices import turns_to_come
from tournaments.presenting import ROWS_SHOWN, EventPage

# The page of a large event may show standings that are this old. Its socket then brings newer ones.
SHARED_FOR_SECONDS: Final = 3
# Not every change raises the version: that of an account does not.
_KEPT_FOR_SECONDS: Final = 60
_EVENTS_KEPT: Final = 8
_PARTS: Final = {
    "state": "tournaments/overview/_state.html",
    "standings": "tournaments/overview/_players.html",
    "pairings": "tournaments/overview/_tables.html",
}
# These change with every result.
_NOT_IN_THE_KEY: Final = ("version", "changed_at", "due_at")

_large: Final[OrderedDict[str, "Overview"]] = OrderedDict()


class OwnTable(NamedTuple):
    """An entry's table in the last round or, in an event without rounds, the one that it is at."""

    id: int
    finished: bool
    scored: bool
    game: str | None
    playoff: str | None
    in_playoff: bool
    rank: int | None

    @property
    def is_being_laid(self) -> bool:
        """Online, whether its game is still to be opened."""
        return self.game is None and not self.scored

    @property
    def game_to_play(self) -> str | None:
        if self.finished or (self.scored and not self.in_playoff):
            return None
        return self.playoff if self.scored else self.game


class Overview:
    """One version of an event. After `parts` in a language, it needs no database for that one."""

    def __init__(self, event: Tournament) -> None:
        self.event, self.page = event, EventPage(event, None)
        self._read_at = time.monotonic()
        self._renew_at = self._read_at + SHARED_FOR_SECONDS
        self.stage = _stage(self.page)
        self.tables = _tables_by_entry(self.page)
        self.turns = turns_to_come(event.id) if event.is_online else {}
        self.entries_by_user = {each.user_id: each for each in self.page.entries.values()}
        self._rows_below = {row.entry: row for row in self.page.standings[ROWS_SHOWN:]}
        self._key = self._common_key()
        self._parts: dict[str, dict[str, str]] = {}

    @property
    def age(self) -> float:
        return time.monotonic() - self._read_at

    def is_due_for_renewal(self) -> bool:
        """Only the first to ask is told so. The others go on with this one meanwhile."""
        if (now := time.monotonic()) < self._renew_at:
            return False
        self._renew_at = now + SHARED_FOR_SECONDS
        return True

    def parts(self) -> dict[str, str]:
        """In the active language, for somebody who has not entered."""
        if (language := get_language()) not in self._parts:
            lists = {part: self._render(_PARTS[part]) for part in ("standings", "pairings")}
            self._parts[language] = lists
        return self._parts[language]

    def state(self) -> str:
        """It is not kept, since it has a countdown."""
        return self._render(_PARTS["state"])

    def parts_for(self, entry: Entry | None, table: OwnTable | None) -> dict[str, str]:
        """With the viewer's rows marked, and their own standing added if it is further down."""
        parts = self.parts()
        if entry is None:
            return parts
        # A name is escaped, so it cannot hold anything that is replaced here.
        standings, pairings = parts["standings"], parts["pairings"]
        if row := self._rows_below.get(entry.pk):
            own = self._render("tournaments/_standing.html", row=row)
            standings = standings.replace("</tbody>", f"{own}</tbody>")
        return {
            "standings": standings.replace(f'data-entry="{entry.pk}"', 'class="own"'),
            "pairings": pairings.replace(f'data-table="{table and table.id}"', 'class="own"'),
        }

    def key_for(self, entry: Entry | None, table: OwnTable | None) -> str:
        """Changes whenever the rest of this viewer's page does."""
        return _digest(self._key, entry and _columns(entry, but=("seed",)), table)

    def _common_key(self) -> str:
        event, page = self.event, self.page
        is_full = event.max_entries is not None and len(page.active) >= event.max_entries
        organisers = sorted(event.organisers.values_list("pk", flat=True))
        return _digest(self.stage, page.outline, is_full, organisers)

    def _render(self, template: str, **more: Any) -> str:
        html = render_to_string(template, {"event": self.event, "page": self.page, **more})
        # The indents would be a third of what is sent.
        return re.sub(r"\n\s+", "\n", html).strip()


def of(event: Tournament) -> Overview:
    """The overview of exactly this version."""
    known = _large.get(event.id)
    if known and known.event.version == event.version and known.age < _KEPT_FOR_SECONDS:
        return known
    made = Overview(event)
    if len(made.page.entries) > ROWS_SHOWN:
        # Before anybody else finds it, or they would all render it at once.
        made.parts()
        _large.pop(event.id, None)
        _large[event.id] = made
        if len(_large) > _EVENTS_KEPT:
            _large.popitem(last=False)
    return made


def for_page(page: EventPage) -> Overview:
    """For a large event, one that may lack the latest results or entries."""
    known = _large.get(page.event.id)
    if known and known.age < _KEPT_FOR_SECONDS and known.stage == _stage(page):
        is_current = known.event.version == page.event.version
        if is_current or not known.is_due_for_renewal():
            return known
    turns.mark_awaited()
    return of(page.event)


def own_table(page: EventPage) -> OwnTable | None:
    """The viewer's, as `Overview.tables` would have it just now."""
    if (seat := page.own_seat) is None:
        return None
    table = seat.table
    is_past = seat.round != page.last if page.event.has_rounds else table.finished
    if is_past:
        return None
    about = table.pk, table.finished, table.scored, table.game_id, table.playoff_id
    return OwnTable(*about, seat.in_playoff, seat.rank)


def _tables_by_entry(page: EventPage) -> dict[int, OwnTable]:
    if page.event.has_rounds:
        seats = page.last.seats.all() if page.last else Seat.objects.none()
    else:
        seats = Seat.objects.filter(round__tournament=page.event, table__finished=False)
    of_table = (f"table__{name}" for name in ("id", "finished", "scored", "game", "playoff"))
    rows: Any = seats.values_list("entry", *of_table, "in_playoff", "rank")
    return {entry_id: OwnTable(*row) for entry_id, *row in rows}


def _stage(page: EventPage) -> str:
    """What a page never shows out of date, since the socket's parts would not put it right."""
    event, last = page.event, page.last
    # The bracket is drawn for each viewer, and shows every result of its rounds.
    is_drawn = last is not None and last.knockout and last.tables.count() <= WIDEST_BRACKET
    bracket = event.version if is_drawn else last and last.knockout and last.finished_at
    return _digest(_columns(event, but=_NOT_IN_THE_KEY), last and last.pk, bracket)


def _columns(row: Tournament | Entry, but: tuple[str, ...]) -> list[object]:
    fields = row._meta.concrete_fields
    return [getattr(row, field.attname) for field in fields if field.name not in but]


def _digest(*values: object) -> str:
    return hashlib.blake2s(repr(values).encode(), digest_size=8).hexdigest()
