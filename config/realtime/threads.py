"""Database work for the event loop, on threads that keep their connections open.

Channels' `database_sync_to_async` reconnects for every call, which halves throughput.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Final, TypeVar, TypeVarTuple

from django import db
from django.utils import translation

_T = TypeVar("_T")
_Args = TypeVarTuple("_Args")

# After a longer pause, a thread checks that its connection is alive. A busy one saves the time.
BUSY_WITHIN_SECONDS: Final = 0.01


class DatabaseThread:
    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)
        self._idle_since = 0.0

    async def run(self, function: Callable[[*_Args], _T], *args: *_Args) -> _T:
        """Call `function` on the thread, in the language that is active here."""
        loop, language = asyncio.get_running_loop(), translation.get_language()
        return await loop.run_in_executor(self._executor, self._call, language, function, *args)

    async def close(self) -> None:
        await self.run(db.connections.close_all)

    def _call(self, language: str, function: Callable[[*_Args], _T], *args: *_Args) -> _T:
        was_idle = time.monotonic() - self._idle_since > BUSY_WITHIN_SECONDS
        connection = db.connections[db.DEFAULT_DB_ALIAS]
        if was_idle and connection.connection and not connection.is_usable():
            connection.close()
        # Every call comes through here, so the last one's language need not be put back.
        if language != translation.get_language():
            translation.activate(language)
        try:
            return function(*args)
        except db.Error:
            # The connection may be dead. The next call opens a new one.
            connection.close()
            raise
        finally:
            self._idle_since = time.monotonic()


# Reads have their own thread, so that a crowd connecting does not hold up moves.
reading: Final = DatabaseThread("reading")
writing: Final = DatabaseThread("writing")
# For a long read that comes round by the clock, behind which no socket should have to wait.
polling: Final = DatabaseThread("polling")
