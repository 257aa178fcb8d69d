"""Celery keeps the calendar. Every task is an idempotent sweep over the database, so it may run
twice, late or not at all."""

import os
import time
from functools import partial
from typing import Any, Final, cast

from celery import Celery, Task, beat, schedules
from django.conf import settings
from django.core.cache import cache
from django.db import transaction

from config.redis_guard import guard_of

HEARTBEAT_KEY: Final = "celery-heartbeat"
HEARTBEAT_LASTS_SECONDS: Final = 30

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("tercet")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def run_soon(task: "Task[[], Any]") -> None:
    """Run a periodic task ahead of its time, once the current transaction has committed.

    While Redis is away, the task waits for its usual turn.
    """
    send: Any = partial(task.apply_async, retry=False)
    if settings.REDIS_URL:
        send = partial(guard_of(settings.REDIS_URL).attempt, send, otherwise=None)
    transaction.on_commit(send)


@app.task
def heartbeat() -> None:
    """Shows `/healthz` that beat sends tasks and a worker runs them."""
    cache.set(HEARTBEAT_KEY, True, HEARTBEAT_LASTS_SECONDS)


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
