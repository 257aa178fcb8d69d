"""Rate limits. Those by address allow for a whole school behind one."""

import logging
import math
import time
from enum import Enum, unique
from functools import cache

import limits
from django.conf import settings
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

logger = logging.getLogger(__name__)


class RateLimitedError(Exception):
    def __init__(self, limit: str, retry_after: int) -> None:
        super().__init__(f"Too many requests: the limit is {limit}. Try again in {retry_after} s.")
        self.retry_after = retry_after


@unique
class Limit(Enum):
    # The second value is whether all workers count together. Sockets count for themselves,
    # since the event loop must not wait for Redis.
    API_REQUESTS = ("1200/minute", True)
    COMMANDS = ("100/5 seconds", True)
    EVENT_CODES = ("300/10 minutes", True)
    EXPORTS = ("30/minute", True)
    NEW_EVENTS = ("120/hour", True)
    NEW_GAMES = ("60/minute", True)
    NEW_GUESTS = ("600/10 minutes", True)
    DOWNLOADS = ("10/10 minutes", True)
    RENAMES = ("20/minute", True)
    ROSTERS = ("120/5 minutes", True)
    RULE_CHECKS = ("180/minute", True)
    FRAMES = ("100/5 seconds", False)
    NEW_SOCKETS = ("1200/minute", False)

    def __init__(self, rate: str, shared: bool) -> None:
        self.rate = limits.parse(rate)
        self.shared = shared

    def spend(self, who: object) -> None:
        """Count one use, or raise `RateLimitedError`."""
        if not settings.RATE_LIMITS:
            return
        limiter = _limiter(settings.REDIS_URL if self.shared else None)
        try:
            if limiter.hit(self.rate, self.name, str(who)):
                return
            reset_at = limiter.get_window_stats(self.rate, self.name, str(who)).reset_time
        except StorageError as error:
            logger.warning("Rate limits are off while Redis is away: %s", error)
            return
        limit = self.value[0].replace("/", f" {self.name.lower().replace('_', ' ')} per ")
        raise RateLimitedError(limit, max(1, math.ceil(reset_at - time.time())))


@cache
def _limiter(redis_url: str | None) -> FixedWindowRateLimiter:
    uri = (redis_url or "memory://").replace("unix://", "redis+unix://")
    storage = storage_from_string(uri, wrap_exceptions=True, socket_timeout=2)
    assert isinstance(storage, limits.storage.Storage)  # noqa: S101 (narrows the type)
    return FixedWindowRateLimiter(storage)
