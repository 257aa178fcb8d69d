"""Tells a database or Redis that is away from a fault in the code."""

from typing import Final

import kombu.exceptions
import redis
from celery.beat import SchedulingError
from django import db

_AWAY: Final = (
    db.OperationalError,
    db.InterfaceError,
    redis.RedisError,
    kombu.exceptions.OperationalError,
    SchedulingError,
)
# PostgreSQL's codes for a database that is read-only, and for a missing privilege.
_REFUSES_WRITES: Final = ("25006", "42501")


def is_outage(error: BaseException | None) -> bool:
    """If so, the same request may work later."""
    code = getattr(error and error.__cause__, "sqlstate", None)
    return isinstance(error, _AWAY) or code in _REFUSES_WRITES
