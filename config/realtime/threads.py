"""Database work for the event loop, on threads that keep their connections open.

Channels' `database_sync_to_async` reconnects for every call, which halves throughput.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from selectors import EVENT_READ, DefaultSelector
from threading import Thread
from typing import Any, Final, TypeVar, TypeVarTuple

from django import db
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import translation

_T = TypeVar("_T")
_Args = TypeVarTuple("_Args")


class DatabaseThread:
    """Every move is handed over and back, which through an executor takes three times as long."""

    def __init__(self, name: str) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], str, asyncio.Future[Any]]] = SimpleQueue()
        self._thread = Thread(target=self._work, name=name, daemon=True)

    async def run(self, function: Callable[[*_Args], _T], *args: *_Args) -> _T:
        """Call `function` on the thread, in the language that is active here."""
        if self._thread.ident is None:
            self._thread.start()
        answer: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._jobs.put((partial(function, *args), translation.get_language(), answer))
        return await answer

    async def close(self) -> None:
        await self.run(db.connections.close_all)

    def _work(self) -> None:
        while True:
            self._do(*self._jobs.get())

    def _do(self, job: Callable[[], Any], language: str, answer: asyncio.Future[Any]) -> None:
        if answer.cancelled():
            return
        try:
            settle = partial(answer.set_result, self._call(job, language))
        except BaseException as error:
            settle = partial(answer.set_exception, error)
        # The loop may have closed meanwhile.
        with suppress(RuntimeError):
            answer.get_loop().call_soon_threadsafe(lambda: answer.cancelled() or settle())

    def _call(self, job: Callable[[], _T], language: str) -> _T:
        connection = db.connections[db.DEFAULT_DB_ALIAS]
        if _was_dropped(connection):
            connection.close()
        # Every call comes through here, so the last one's language need not be put back.
        if language != translation.get_language():
            translation.activate(language)
        try:
            return job()
        except db.Error:
            # The connection may be dead. The next call opens a new one.
            connection.close()
            raise


def _was_dropped(connection: BaseDatabaseWrapper) -> bool:
    """An idle connection has nothing to read, unless PostgreSQL has said goodbye.

    Asking it with a query would add a round trip to every move.
    """
    if connection.vendor != "postgresql" or connection.connection is None:
        return False
    if connection.connection.closed:
        return True
    with DefaultSelector() as selector:
        selector.register(connection.connection, EVENT_READ)
        return bool(selector.select(timeout=0))


# Reads have their own thread, so that a crowd connecting does not hold up moves.
reading: Final = DatabaseThread("reading")
writing: Final = DatabaseThread("writing")
# For the sweeper, so that no deal or time-out waits behind a crowd that is connecting.
timing: Final = DatabaseThread("timing")
# For a long read that comes round by the clock, behind which no socket should have to wait.
polling: Final = DatabaseThread("polling")
