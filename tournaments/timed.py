"""Runs an event that lasts a fixed time. Its format decides, and `_Floor` reads and stores."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Final, cast

from django.conf import settings
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from tournaments import entries, rounds
from tournaments.formats import tables
from tournaments.formats.event import Event
from tournaments.formats.timed import TimedFormat
from tournaments.loading import load
from tournaments.log.codes import Logged
from tournaments.models import Entry, Round, Seat, Table, Tournament

# After the end, how often to look whether the last results are in.
_LOOK_EVERY: Final = timedelta(seconds=2)


def begin(event: Tournament) -> Round:
    event.log(Logged.STARTED)
    _format_of(event).begin(_Floor(event))
    if event.played_rounds.exists():
        # The rehearsal knew nothing of what the format has just done.
        event.next_pairings = None
    act(event)
    return event.played_rounds.first() or rounds.add_round(event, [])


def act(event: Tournament) -> None:
    planned, floor = event.next_pairings, _Floor(event)
    event.next_pairings = event.due_at = None
    if event.paused:
        return
    if planned is None or not floor.can_seat(planned):
        _format_of(event).act(floor)
        return
    for paired in planned:
        floor.add_round(paired)


def rehearse(event: Tournament) -> list[Sequence[tables.Table]] | None:
    """The rounds that `act` would add to an event that is not locked. None if it would do more."""
    floor = _Rehearsal(event)
    _format_of(event).act(floor)
    return floor.rounds if floor.only_seats else None


def settle(event: Tournament) -> bool:
    """Returns whether the event is over."""
    return _format_of(event).settle(_Floor(event))


def next_due(event: Tournament) -> datetime:
    now, end = timezone.now(), _end(event)
    if (interval := _format_of(event).act_every) and not event.paused:
        # Only `act` clears `due_at`, or a stream of other changes would put it off for ever.
        return min(now + interval, event.due_at or end, end)
    return end if end > now else now + _LOOK_EVERY


def _format_of(event: Tournament) -> TimedFormat:
    return cast("TimedFormat", event.kind)


def _end(event: Tournament) -> datetime:
    return event.ends_at or timezone.now()


@dataclass
class _Floor:
    """`tournaments.formats.timed.Floor`, on the rows of an event that is locked."""

    event: Tournament

    @property
    def settings(self) -> Tournament:
        return self.event

    def state(self) -> Event:
        return load(self.event)

    def time_left(self) -> timedelta:
        return _end(self.event) - timezone.now()

    def willing(self) -> set[int]:
        return set(self._willing().values_list("id", flat=True))

    def waiting(self) -> dict[int, float | None]:
        last_games = self._free().annotate(since=Max("seats__table__finished_at"))
        now = timezone.now()
        return {
            entry: (now - since).total_seconds() if since else None
            for entry, since in last_games.values_list("id", "since")
        }

    def has_game_on(self) -> bool:
        return self._unfinished_tables().filter(game__deadline__isnull=False).exists()

    def has_game_due_by_the_end(self) -> bool:
        # A claim that came in time may be held beyond the end.
        latest = _end(self.event) + timedelta(milliseconds=settings.LAG_MS)
        return self._unfinished_tables().filter(game__deadline__lte=latest).exists()

    def add_round(self, tables: Sequence[tables.Table]) -> None:
        rounds.add_round(self.event, tables)

    def pause_absentees(self) -> None:
        absent = Seat.objects.filter(round__in=self._open_rounds(), table__finished=True, rank=None)
        # Once for each absence, or nobody could come back before the round has ended.
        new = absent.filter(entry__back_after__lt=F("round__number"))
        for number in sorted(set(new.values_list("round__number", flat=True))):
            absentees = Entry.objects.filter(
                pk__in=new.filter(round__number=number).values("entry")
            )
            absentees.update(paused=True, back_after=number)

    def finish_rounds(self) -> None:
        done = self._open_rounds().exclude(pk__in=self._unfinished_tables().values("round"))
        done.update(finished_at=timezone.now())

    def can_seat(self, planned: Sequence[Sequence[tables.Table]]) -> bool:
        named = {entry for paired in planned for table in paired for entry in table.entries}
        return not named or named <= set(self._free().values_list("id", flat=True))

    def _free(self) -> QuerySet[Entry]:
        busy = Seat.objects.filter(round__in=self._open_rounds(), table__finished=False)
        return self._willing().exclude(pk__in=busy.values("entry"))

    def _willing(self) -> QuerySet[Entry]:
        return entries.active(self.event).filter(paused=False)

    def _open_rounds(self) -> QuerySet[Round]:
        return self.event.played_rounds.filter(finished_at=None)

    def _unfinished_tables(self) -> QuerySet[Table]:
        return Table.objects.filter(round__in=self._open_rounds(), finished=False)


class _Rehearsal(_Floor):
    """Notes what a format does, and stores nothing."""

    def __init__(self, event: Tournament) -> None:
        super().__init__(event)
        self.rounds: list[Sequence[tables.Table]] = []
        self.only_seats = True

    def add_round(self, tables: Sequence[tables.Table]) -> None:
        self.rounds.append(tables)

    def pause_absentees(self) -> None:
        self.only_seats = False

    def finish_rounds(self) -> None:
        self.only_seats = False

    def _willing(self) -> QuerySet[Entry]:
        willing = super()._willing()
        return willing.filter(checked_in=True) if self.event.checking_in else willing
