"""Rate limits. Those that count by IP address leave room for a whole school behind one."""

import math
import time
from enum import Enum, unique
from functools import cache

import limits
import redis
from django.conf import settings
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from config.common.redis_guard import TIMEOUTS, guard_of

_in_this_process = FixedWindowRateLimiter(MemoryStorage())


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
        # Each process counts too, so that the limit still holds while Redis is away.
        wait = self._count(_in_this_process, str(who))
        if not wait and self.shared and (url := settings.REDIS_URL):
            wait = guard_of(url).attempt(lambda: self._count(_in_redis(url), str(who)), otherwise=0)
        if wait:
            limit = self.value[0].replace("/", f" {self.name.lower().replace('_', ' ')} per ")
            raise RateLimitedError(limit, wait)

    def _count(self, limiter: FixedWindowRateLimiter, who: str) -> int:
        """Returns the seconds to wait, or 0 if this use is allowed."""
        if limiter.hit(self.rate, self.name, who):
            return 0
        wait = limiter.get_window_stats(self.rate, self.name, who).reset_time - time.time()
        if wait > self.rate.get_expiry() + 1:
            # No window is so long: the clock has been set back since this one opened.
            limiter.clear(self.rate, self.name, who)
            limiter.hit(self.rate, self.name, who)
            return 0
        return max(1, math.ceil(wait))


@cache
def _in_redis(url: str) -> FixedWindowRateLimiter:
    pool = redis.ConnectionPool.from_url(url, **TIMEOUTS)
    return FixedWindowRateLimiter(RedisStorage("redis://", connection_pool=pool))
