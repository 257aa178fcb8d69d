"""Days that recur, and the moment that a time on the clock is on each of them."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo


def moment(day: date, at: time, zone: str) -> datetime:
    """A time that the clocks jump over moves on by the jump. Of one that comes twice, the first."""
    return datetime.combine(day, at.replace(fold=0), ZoneInfo(zone)).astimezone(UTC)


def daily(first: date) -> Iterator[date]:
    return (first + timedelta(days=days) for days in count())


def weekly(first: date) -> Iterator[date]:
    return (first + timedelta(weeks=weeks) for weeks in count())


def monthly(first: date) -> Iterator[date]:
    """A month that is too short has its last day instead."""
    for months in count(12 * first.year + first.month - 1):
        year, month = months // 12, months % 12 + 1
        yield date(year, month, min(first.day, monthrange(year, month)[1]))
