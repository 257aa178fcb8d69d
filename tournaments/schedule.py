"""When an event next acts by itself, and what it does if the server was away or its clock moved."""

from datetime import datetime, timedelta
from typing import Final

from django.utils import timezone

from tournaments import seating, timed
from tournaments.log.codes import Logged
from tournaments.models import EntryStatus, Status, Table, Tournament

# An event that is later than this pauses, since its players may have left.
LONGEST_DELAY: Final = timedelta(minutes=10)
# The same if somebody has not checked in, since they may have tried while the server was away.
LONGEST_DELAY_WITH_CHECK_IN: Final = timedelta(minutes=2)
# Nothing is due while an online round is on, but looking this often shows up an outage.
LOOK_EVERY: Final = timedelta(minutes=5)


def next_due(event: Tournament) -> datetime | None:
    if event.is_over:
        return None
    if event.status == Status.RUNNING and not event.has_rounds:
        return timed.next_due(event)
    if event.paused:
        return None
    if event.status == Status.OPEN:
        return (None if event.checking_in else event.check_in_at) or event.starts_at
    last = event.played_rounds.latest("number")
    if last.finished_at is None:
        return timezone.now() + LOOK_EVERY if event.is_online else None
    return last.finished_at + timedelta(seconds=event.pause_seconds) if event.automatic else None


def set_due(event: Tournament) -> None:
    """Sets `due_at`, never in the past, so that an old one always means an outage."""
    due = next_due(event)
    if seating.without_games(event).exists():
        soon = timezone.now() + seating.TAKEN_OVER_AFTER
        due = min(due or soon, soon)
    event.due_at = due and max(due, timezone.now())


def catch_up(event: Tournament) -> None:
    """Mends a locked event after an outage, or after the clock was set back."""
    now = timezone.now()
    if event.changed_at and event.changed_at > now:
        _pull_back(event, now)
    if _was_missed(event, now):
        event.log(Logged.PAUSED_AFTER_OUTAGE)
        event.paused = True
        event.entries.update(back_after=event.played_rounds.count())


def _was_missed(event: Tournament, now: datetime) -> bool:
    if event.due_at is None or event.due_at > now:
        return False
    if event.status != Status.OPEN or event.starts_at is None:
        # A timed event that has begun keeps to the end that was announced.
        return event.has_rounds and now - event.due_at > LONGEST_DELAY
    if now < event.starts_at:
        # Check-in is due to open, and most of its time may be gone.
        return event.starts_at - now < min(LONGEST_DELAY, now - event.due_at)
    unchecked = event.entries.filter(checked_in=False).exclude(status=EntryStatus.WITHDRAWN)
    at_risk = event.checking_in and unchecked.exists()
    delay = now - max(event.due_at, event.starts_at)
    return delay > (LONGEST_DELAY_WITH_CHECK_IN if at_risk else LONGEST_DELAY)


def _pull_back(event: Tournament, now: datetime) -> None:
    """Moves stored times from the future to now, or what counts from them would stand still."""
    event.started_at = event.started_at and min(event.started_at, now)
    event.played_rounds.filter(started_at__gt=now).update(started_at=now)
    event.played_rounds.filter(finished_at__gt=now).update(finished_at=now)
    Table.objects.filter(round__tournament=event, finished_at__gt=now).update(finished_at=now)
