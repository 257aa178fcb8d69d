"""Passes a request's connection on to a later request.

Each request has a thread of its own, so `CONN_MAX_AGE` would keep nothing, and Django has no pool
for SQLite. A new connection first reads the whole schema, which is a third of a small request.
"""

import sqlite3
from collections import defaultdict, deque
from typing import Any, Final
from weakref import WeakSet

from django.db.backends.sqlite3 import base

MOST_SPARES: Final = 4

# By file.
_spares: Final[dict[str, deque[sqlite3.Connection]]] = defaultdict(deque)


class ReusingWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self._cursors.clear()
        try:
            return _spares[str(self.settings_dict["NAME"])].pop()
        except IndexError:
            return super().get_new_connection(conn_params)

    def create_cursor(self, name: Any = None) -> Any:
        self._cursors.add(cursor := super().create_cursor(name))
        return cursor

    def close_if_unusable_or_obsolete(self) -> None:
        """Django calls this when a request ends, and the write path before a request waits."""
        spares = _spares[str(self.settings_dict["NAME"])]
        if self._is_as_good_as_new() and len(spares) < MOST_SPARES:
            # One that was left half read would show the next request the database as it was.
            for cursor in self._cursors:
                cursor.close()
            spares.append(self.connection)
            self.connection = None
        super().close_if_unusable_or_obsolete()

    def _is_as_good_as_new(self) -> bool:
        if self.connection is None or self.errors_occurred or self.is_in_memory_db():
            return False
        return self.autocommit and not self.connection.in_transaction
