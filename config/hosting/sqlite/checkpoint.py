"""Leaves a stopped site whole in its one file.

SQLite does that when the last connection closes, but the spares and Celery's stay open to the end.
"""

from django.db.backends.base.base import BaseDatabaseWrapper


def empty_the_log(connection: BaseDatabaseWrapper) -> None:
    """Move the write-ahead log into the database. Close the connection afterwards."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            # A long reader, such as a backup, must not hold up the stop. The log then stays.
            cursor.execute("PRAGMA busy_timeout=1000")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
