"""Events in the iCalendar format."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from django.utils import timezone

from tournaments.models import Status, Tournament
from tournaments.outline import longest_minutes


def appointment(event: Tournament, link: str, entrants: int) -> dict[str, Any]:
    """By iCalendar's names for its properties."""
    return {
        "uid": link,
        "url": link,
        "summary": event.name,
        "description": f"{event.description}\n{link}".strip(),
        "dtstamp": timezone.now(),
        "dtstart": event.started_at or event.starts_at,
        "duration": timedelta(minutes=longest_minutes(event, max(8, entrants))),
        "sequence": event.version,
        "status": "CANCELLED" if event.status == Status.CANCELLED else "CONFIRMED",
    }


def calendar_of(appointments: Iterable[Mapping[str, Any]], feed_name: str = "") -> bytes:
    import icalendar  # Slow to load, and seldom needed.

    calendar = icalendar.Calendar({"prodid": "-//Tercet//EN", "version": "2.0"})
    if feed_name:
        calendar.calendar_name = feed_name
        calendar.refresh_interval = timedelta(hours=1)
    for each in appointments:
        entry = icalendar.Event()
        for name, value in each.items():
            entry.add(name, value)
        calendar.add_component(entry)
    return bytes(calendar.to_ical())
