"""Starts a Celery task ahead of its schedule."""

from functools import partial
from typing import Any

from celery import Task
from django.conf import settings
from django.db import transaction

from config.common.redis_guard import guard_of


def run_soon(task: "Task[[], Any]") -> None:
    """Run a periodic task ahead of its time, once the current transaction has committed.

    While Redis is away, the task waits for its usual turn.
    """
    send: Any = partial(task.apply_async, retry=False)
    if settings.REDIS_URL:
        send = partial(guard_of(settings.REDIS_URL).attempt, send, otherwise=None)
    transaction.on_commit(send)
