"""Tells a database, a disk or a Redis that is out of service from a fault in the code."""

import errno
from typing import Final

import kombu.exceptions
import redis
from celery.beat import SchedulingError
from django import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted

_AWAY: Final = (
    db.OperationalError,
    db.InterfaceError,
    redis.RedisError,
    kombu.exceptions.OperationalError,
    SchedulingError,
)
# PostgreSQL's codes for a database that is read-only, and for a missing privilege.
_REFUSES_WRITES: Final = ("25006", "42501")
_DISK_FULL: Final = (errno.ENOSPC, errno.EDQUOT)


def is_outage(error: BaseException | None) -> bool:
    """Whether a service or the disk failed, so that the same request may work later."""
    if isinstance(error, (SessionInterrupted, UpdateError)):
        # Django reports any failure to save a session as if the session had been deleted.
        return is_outage(error.__context__)
    if isinstance(error, OSError) and error.errno in _DISK_FULL:
        return True
    code = getattr(error and error.__cause__, "sqlstate", None)
    return isinstance(error, _AWAY) or code in _REFUSES_WRITES
