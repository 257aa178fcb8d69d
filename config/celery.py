"""Celery keeps the calendar. Every task is an idempotent sweep over the database, so it may run
twice, late or not at all."""

import logging
import os
from typing import Any

from celery import Celery, Task, signals
from celery.beat import Service
from django.db import transaction
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("tercet")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def run_soon(task: "Task[[], Any]") -> None:
    """Run a periodic task ahead of its time, once the current transaction has committed."""

    def send() -> None:
        try:
            task.apply_async(retry=False)
        except OperationalError as error:
            logger.warning("%s waits for its turn, since Redis is away: %s", task.name, error)

    transaction.on_commit(send)


@signals.beat_init.connect
def catch_up(sender: Service, **kwargs: Any) -> None:
    """Beat remembers nothing, and a laptop's server may never stay up for a whole interval."""
    for entry in sender.scheduler.schedule.values():
        sender.scheduler.apply_entry(entry)
