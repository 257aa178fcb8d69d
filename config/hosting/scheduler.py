import time
from typing import Any, cast

from celery import beat, schedules


class IntervalScheduler(beat.Scheduler):
    """Times intervals on the monotonic clock. Celery's own stalls when the wall clock goes back.

    Every task is due at the start, since a laptop's server may never stay up for a whole interval.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._due_at: dict[str, float] = {}

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Send what is due, and return the seconds until more is."""
        for name, entry in self.schedule.items():
            if self._due_at.get(name, 0) <= time.monotonic():
                self.apply_entry(entry, producer=self.producer)
                interval = cast(schedules.schedule, entry.schedule)
                self._due_at[name] = time.monotonic() + interval.seconds
        return max(0, min(self._due_at.values()) - time.monotonic())
