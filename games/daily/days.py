"""When a day begins, ends and closes, in the site's time zone."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Final

from django.utils import timezone

A_DAY: Final = timedelta(days=1)
# How long after midnight an attempt that began before it may go on.
GRACE: Final = timedelta(hours=1)


def today() -> date:
    return timezone.localdate()


def ends_at(day: date) -> datetime:
    return ends_in(timezone.get_default_timezone(), day)


def ends_in(zone: tzinfo, day: date) -> datetime:
    # In UTC, where adding an hour adds an hour even on the night that the clocks change.
    return datetime.combine(day + A_DAY, time.min, zone).astimezone(UTC)


def closes_at(day: date) -> datetime:
    return ends_at(day) + GRACE


def next_month(month: date) -> date:
    return (month.replace(day=1) + 31 * A_DAY).replace(day=1)
