from enum import IntEnum

from django.db import connection


class Lock(IntEnum):
    """PostgreSQL's advisory locks, for work that no row can guard.

    Two orders could deadlock, so take `MATCHMAKING` before any other lock, and the others after
    any lock on a game's row.
    """

    MIGRATIONS = 0x7E2CE7
    RESULTS = 0x7E2CE8
    MATCHMAKING = 0x7E2CE9
    ONLY_SERVER = 0x7E2CEA

    def take(self) -> None:
        """Hold it until the transaction ends. SQLite's transactions take turns anyway."""
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [self.value])
