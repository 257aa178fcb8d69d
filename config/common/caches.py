"""Cache backends. allauth keeps its rate limits and login lockouts in the default one."""

import time
from functools import cache, partialmethod
from typing import Any, Final

import redis
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from config.common.redis_guard import TIMEOUTS, guard_of

# How far the clocks of one site's hosts may differ.
CLOCK_SKEW_SECONDS: Final = 10


class _DatedCache(BaseCache):
    """Dates each entry, and drops one that was written in the future.

    Django and Redis both expire entries by the wall clock, so setting it back by an hour would
    keep them for an hour longer.
    """

    def __init__(self, store: BaseCache) -> None:
        super().__init__({})
        self._store = store

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        if (entry := self._store.get(key, version=version)) is None:
            return default
        written_at, value = entry
        if written_at > time.time() + CLOCK_SKEW_SECONDS:
            self._store.delete(key, version)
            return default
        return value

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        self._store.set(key, (time.time(), value), timeout, version)

    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        if self.has_key(key, version):
            return False
        return self._store.add(key, (time.time(), value), timeout, version)

    def touch(self, key: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        return self.has_key(key, version) and self._store.touch(key, timeout, version)

    def delete(self, key: Any, version: int | None = None) -> bool:
        return self._store.delete(key, version)

    def clear(self) -> None:
        self._store.clear()


@cache
def _pool_at(url: str, **options: Any) -> redis.ConnectionPool:
    return redis.ConnectionPool.from_url(url, **options)


class _SharedPool(redis.ConnectionPool):
    """One for the process.

    Django makes a backend for each request. A pool of its own would connect anew, and leave the
    connection open until the garbage collector came by.
    """

    @classmethod
    def from_url(cls, url: str, **options: Any) -> Any:
        return _pool_at(url, **options)


class _RedisOrMemory(BaseCache):
    """Uses Redis, and keeps a copy in memory that answers while Redis is away."""

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__({})
        self._memory = LocMemCache(url, params)
        # In a list, or Django would split it at a comma in the password.
        self._redis = RedisCache(
            [url], params | {"OPTIONS": TIMEOUTS | {"pool_class": _SharedPool}}
        )
        self._guard = guard_of(url)

    def _on_both(self, method: str, *args: Any, **kwargs: Any) -> Any:
        own_answer = getattr(self._memory, method)(*args, **kwargs)
        ask_redis = getattr(self._redis, method)
        return self._guard.attempt(lambda: ask_redis(*args, **kwargs), otherwise=own_answer)

    get = partialmethod(_on_both, "get")
    set = partialmethod(_on_both, "set")
    add = partialmethod(_on_both, "add")
    touch = partialmethod(_on_both, "touch")
    delete = partialmethod(_on_both, "delete")
    clear = partialmethod(_on_both, "clear")


class ProcessCache(_DatedCache):
    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(LocMemCache(name, params))


class SiteCache(_DatedCache):
    """Shared through Redis. While that is away, each process carries on by itself."""

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(_RedisOrMemory(url, params))
