"""Runs a move's plain SQL. On PostgreSQL it is prepared, and sent in few round trips."""

from collections.abc import Iterator, Sequence, Sized
from contextlib import AbstractContextManager, contextmanager, nullcontext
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
    with _executed(queries) as cursors:
        return [
            cursor.fetchall() if query.values else []
            for query, cursor in zip(queries, cursors, strict=True)
        ]


def run(*statements: Statement) -> None:
    """They run in order, in one round trip."""
    with _executed(statements):
        pass


@contextmanager
def _executed(statements: Sequence[Statement]) -> Iterator[list[CursorWrapper]]:
    connection = connections[DEFAULT_DB_ALIAS]
    cursors = [_cursor(connection) for _ in statements]
    try:
        with connection.wrap_database_errors, _pipeline(connection, statements):
            for cursor, (text, values) in zip(cursors, statements, strict=True):
                if len(values) == 1:
                    cursor.execute(text, values[0])
                elif values:
                    cursor.executemany(text, values)
        yield cursors
    finally:
        for cursor in cursors:
            cursor.close()


def _pipeline(
    connection: BaseDatabaseWrapper, statements: Sequence[Statement]
) -> AbstractContextManager[object]:
    """Sends each statement without waiting for the one before. Leaving it waits for them all."""
    is_worth_it = connection.vendor == "postgresql" and sum(len(s.values) for s in statements) > 1
    return connection.connection.pipeline() if is_worth_it else nullcontext()


def _cursor(connection: BaseDatabaseWrapper) -> CursorWrapper:
    if connection.vendor != "postgresql":
        return connection.cursor()
    # Imported late, since it needs libpq, which a site on SQLite may not have.
    import psycopg

    connection.ensure_connection()
    # Django's own cursor puts the values into the text, and so can prepare nothing.
    return connection.make_cursor(psycopg.Cursor(connection.connection))  # type: ignore[arg-type]
