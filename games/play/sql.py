"""Runs a move's plain SQL. On PostgreSQL it is prepared, and sent in few round trips."""

from collections.abc import Iterator, Sequence, Sized
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper


class Statement(NamedTuple):
    text: str
    # It runs once for each of these, so perhaps not at all. A query has at most one.
    values: Sequence[Sequence[Any]]


def places(values: Sized) -> str:
    return ", ".join(["%s"] * len(values))


def fetch(query: str, values: Sequence[Any]) -> list[Any]:
    return fetch_each(Statement(query, [values]))[0]


def fetch_each(*queries: Statement) -> list[list[Any]]:
    """The rows of each query. They run in order, in one round trip."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql":
        with _pipelined(connection, queries) as cursors:
            return list(map(_rows, cursors, queries))
    with connection.cursor() as cursor:
        return [_rows(_execute(cursor, query), query) for query in queries]


def run(*statements: Statement) -> None:
    """They run in order, in one round trip."""
    fetch_each(*statements)


def _execute(cursor: CursorWrapper, statement: Statement) -> CursorWrapper:
    text, values = statement
    if len(values) == 1:
        cursor.execute(text, values[0])
    elif values:
        cursor.executemany(text, values)
    return cursor


def _rows(cursor: CursorWrapper, statement: Statement) -> list[Any]:
    return cursor.fetchall() if statement.values and cursor.cursor.description else []


@contextmanager
def _pipelined(
    connection: BaseDatabaseWrapper, statements: Sequence[Statement]
) -> Iterator[list[CursorWrapper]]:
    """Sends each statement without waiting for the one before, and then waits for them all."""
    # Imported late, since it needs libpq, which a site on SQLite may not have.
    import psycopg

    connection.ensure_connection()
    # Django's own cursor puts the values into the text, and so can prepare nothing.
    cursors = [connection.make_cursor(psycopg.Cursor(connection.connection)) for _ in statements]  # type: ignore[arg-type]
    is_worth_it = sum(len(each.values) for each in statements) > 1
    try:
        with (
            connection.wrap_database_errors,
            connection.connection.pipeline() if is_worth_it else nullcontext(),
        ):
            for cursor, statement in zip(cursors, statements, strict=True):
                _execute(cursor, statement)
        yield cursors
    finally:
        for cursor in cursors:
            cursor.close()
