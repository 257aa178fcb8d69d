"""Runs an event that lasts a fixed time. Its format decides, and `_Floor` reads and stores."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Final, cast

from django.conf import settings
from django.db.models import Max, QuerySet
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
    act(event)
    return event.played_rounds.first() or rounds.add_round(event, [])


def act(event: Tournament) -> None:
    if not event.paused:
        _format_of(event).act(_Floor(event))


def settle(event: Tournament) -> bool:
    """Returns whether the event is over."""
    return _format_of(event).settle(_Floor(event))


def next_due(event: Tournament) -> datetime:
    now, end = timezone.now(), _end(event)
    if (interval := _format_of(event).act_every) and not event.paused:
        return min(now + interval, end)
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
        busy = Seat.objects.filter(round__tournament=self.event, table__finished=False)
        free = self._willing().exclude(pk__in=busy.values("entry"))
        last_games = free.annotate(since=Max("seats__table__finished_at"))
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
        for seat in absent.select_related("entry", "round"):
            # Once for each absence, or nobody could come back before the round has ended.
            if seat.entry.back_after < (number := seat.round.number):
                Entry.objects.filter(pk=seat.entry_id).update(paused=True, back_after=number)

    def finish_rounds(self) -> None:
        done = self._open_rounds().exclude(pk__in=self._unfinished_tables().values("round"))
        done.update(finished_at=timezone.now())

    def _willing(self) -> QuerySet[Entry]:
        return entries.active(self.event).filter(paused=False)

    def _open_rounds(self) -> QuerySet[Round]:
        return self.event.played_rounds.filter(finished_at=None)

    def _unfinished_tables(self) -> QuerySet[Table]:
        return Table.objects.filter(round__tournament=self.event, finished=False)
