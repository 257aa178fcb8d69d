"""Keeps a second server off a database when there is no Redis to carry updates between them."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import Any, Final

import psycopg
from django.core.management import CommandError

from config.common.locks import Lock

CHECK_EVERY_SECONDS: Final = 0.5


class OnlyServerLock:
    """An advisory lock. It is lost if its connection drops, so a thread then takes it again."""

    def __init__(self, connect: Callable[[], psycopg.Connection[Any]]) -> None:
        self._connect = connect
        self._session: psycopg.Connection[Any] | None = None
        self._session_id = 0
        self._released = Event()
        self._is_lost = False

    @contextmanager
    def held(self) -> Iterator[None]:
        """If another server gets the lock, this one is interrupted as if by Ctrl+C."""
        self._hold()
        if not self._is_lost:
            Thread(target=self._watch, name="only-server", daemon=True).start()
            try:
                yield
            finally:
                self._released.set()
        if self._is_lost:
            raise CommandError(
                "Another Tercet is already serving this database. To run several, give each "
                "the same REDIS_URL."
            )

    def _watch(self) -> None:
        while not (self._is_lost or self._released.wait(CHECK_EVERY_SECONDS)):
            with suppress(psycopg.Error):
                self._hold()
        self._close()
        if self._is_lost:
            signal.raise_signal(signal.SIGINT)

    def _hold(self) -> None:
        if self._session:
            with suppress(psycopg.Error):
                self._session.execute("SELECT 1")
                return
            self._close()
        session = self._connect()
        [(is_ours, session_id, old_session_lives)] = session.execute(
            "SELECT pg_try_advisory_lock(%s), pg_backend_pid(), "
            "EXISTS (SELECT FROM pg_stat_activity WHERE pid = %s)",
            [Lock.ONLY_SERVER.value, self._session_id],
        )
        if is_ours:
            self._session, self._session_id = session, session_id
        else:
            session.close()
            # After a cut in the network, the holder may be this server's own old session.
            self._is_lost = not old_session_lives

    def _close(self) -> None:
        if self._session:
            self._session.close()
            self._session = None
