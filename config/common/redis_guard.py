"""Keeps requests from waiting for a Redis that is away or frozen."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from threading import Lock, Thread
from typing import Final, TypeVar

import redis
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)

_T = TypeVar("_T")

# Short, since a player's claim may be waiting for a rate limit to be checked.
TIMEOUTS: Final = {"socket_connect_timeout": 0.5, "socket_timeout": 0.5}
PING_EVERY_SECONDS: Final = 1


def ping(url: str) -> None:
    with redis.Redis.from_url(url, socket_connect_timeout=2, socket_timeout=2) as client:
        client.ping()


class RedisGuard:
    """A circuit breaker: after a failure, only its own thread tries Redis until that is back."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._away = Lock()

    @property
    def is_away(self) -> bool:
        return self._away.locked()

    def attempt(self, call: Callable[[], _T], *, otherwise: _T) -> _T:
        if self.is_away:
            return otherwise
        try:
            return call()
        except (redis.RedisError, OperationalError) as error:
            if self._away.acquire(blocking=False):
                logger.warning("Redis is away, so each process keeps its own limits: %s", error)
                Thread(target=self._wait_for_redis, name="redis-guard", daemon=True).start()
            return otherwise

    def _wait_for_redis(self) -> None:
        while True:
            time.sleep(PING_EVERY_SECONDS)
            with suppress(redis.RedisError):
                ping(self._url)
                break
        self._away.release()


@cache
def guard_of(url: str) -> RedisGuard:
    return RedisGuard(url)
