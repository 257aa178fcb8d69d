"""Django's SQLite backend, with a queue for the transactions of one process.

SQLite keeps none. Whoever finds its lock taken sleeps and tries again, each time for longer, so a
move would wait well beyond the transaction in its way, and could lose to the next one too.
"""

from collections import defaultdict
from threading import Lock
from typing import Final

from django.db import OperationalError

from config.common import turns
from config.hosting.sqlite.spares import ReusingWrapper

# By file.
_locks: Final[dict[str, Lock]] = defaultdict(Lock)


class DatabaseWrapper(ReusingWrapper):
    _held: "Lock | None" = None

    def _start_transaction_under_autocommit(self) -> None:
        turns.give_way()
        lock = _locks[str(self.settings_dict["NAME"])]
        if not lock.acquire(timeout=float(self.settings_dict["OPTIONS"]["timeout"])):
            raise OperationalError("database is locked")
        self._held = lock
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release()
            raise

    def commit(self) -> None:
        super().commit()
        self._release()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._release()

    def close(self) -> None:
        try:
            super().close()
        finally:
            if self.connection is None or self.closed_in_transaction:
                self._release()

    def _release(self) -> None:
        if lock := self._held:
            self._held = None
            lock.release()
