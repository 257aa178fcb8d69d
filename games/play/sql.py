"""Runs a move's plain SQL, prepared on PostgreSQL, where planning takes longer than running."""

from collections.abc import Sequence, Sized
from typing import Any

from django.db import connection
from django.db.backends.utils import CursorWrapper


def places(values: Sized) -> str:
    return ", ".join(["%s"] * len(values))


def fetch(query: str, values: Sequence[Any]) -> list[Any]:
    with _cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())


def run_for_each(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    with _cursor() as cursor:
        if len(rows) == 1:
            # Spares psycopg's pipeline, and so a round trip.
            cursor.execute(statement, rows[0])
        elif rows:
            cursor.executemany(statement, rows)


def _cursor() -> CursorWrapper:
    if connection.vendor != "postgresql":
        return connection.cursor()
    # Imported late, since it needs libpq, which a site on SQLite may not have.
    import psycopg

    connection.ensure_connection()
    # Django's own cursor puts the values into the text, and so can prepare nothing.
    return connection.make_cursor(psycopg.Cursor(connection.connection))  # type: ignore[arg-type]
