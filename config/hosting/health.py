"""What `/healthz` checks."""

import math
import secrets
import time
from collections.abc import Iterator
from typing import Final

import redis
from django import db
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.cache import cache, caches
from django.utils import timezone

from config.common import redis_guard
from config.hosting.tasks import HEARTBEAT_KEY, HEARTBEAT_LASTS_SECONDS
from games.play import sweeper

# More than a move writes, so that on a filling disk the trial fails no later than moves do.
TRIAL_WRITE_BYTES: Final = 32 * 1024
# Not at every request: anybody may fetch /healthz, and moves wait while the trial is written.
TRIAL_WRITE_EVERY_SECONDS: Final = 1

_celery_due_at = math.inf


def expect_celery() -> None:
    """Begin to check Celery's heartbeat, after a delay in which Celery can start too."""
    global _celery_due_at
    _celery_due_at = time.monotonic() + HEARTBEAT_LASTS_SECONDS


def faults() -> Iterator[str]:
    try:
        Session.objects.exists()
    except db.Error:
        yield "The database is not answering."
    else:
        if not caches["local"].get_or_set("writable", _is_writable, TRIAL_WRITE_EVERY_SECONDS):
            yield "The database is not taking writes. Its disk may be full."
    try:
        if settings.REDIS_URL:
            redis_guard.ping(settings.REDIS_URL)
    except redis.RedisError:
        yield "Redis is not answering."
    if not sweeper.is_keeping_up():
        yield "The sweeper is not firing deadlines."
    if time.monotonic() > _celery_due_at and not cache.get(HEARTBEAT_KEY):
        yield "Celery is not running its tasks. It needs both its worker and its beat."


def _is_writable() -> bool:
    """Commit a trial row. It is an expired session, so one that is left behind gets cleared."""
    try:
        Session.objects.create(
            session_key=secrets.token_hex(16),
            session_data=SessionStore().encode({"trial": secrets.token_hex(TRIAL_WRITE_BYTES)}),
            expire_date=timezone.now(),
        ).delete()
    except db.Error:
        return False
    return True
