"""Copies a site's rows from one database into another of the same schema."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, Final

from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import (
    BooleanField,
    CharField,
    Field,
    ForeignKey,
    IntegerField,
    JSONField,
    Model,
    TextField,
)
from django.db.models.functions import Cast
from django.db.utils import ConnectionHandler

FILE: Final = "backup"
_AT_ONCE: Final = 2000
_LAST_ID: Final = {
    "sqlite": "SELECT seq FROM sqlite_sequence WHERE name = %s",
    "postgresql": "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))",
}

Migration = tuple[str, str]


@contextmanager
def sqlite_file(path: Path, alias: str = FILE) -> Iterator[BaseDatabaseWrapper]:
    """Within the block, Django's connection called `alias` leads to this SQLite file."""
    # Nothing is flushed, since this is a scratch copy that is thrown away after a crash.
    options = {"init_command": "PRAGMA synchronous=OFF"}
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    own = ConnectionHandler({DEFAULT_DB_ALIAS: config}).create_connection(DEFAULT_DB_ALIAS)
    own.alias, usual = alias, connections[DEFAULT_DB_ALIAS]
    connections[alias] = own
    try:
        yield own
    finally:
        own.close()
        del connections[alias]
        connections[DEFAULT_DB_ALIAS] = usual


def migrate_file(path: Path, only: Iterable[Migration] | None = None) -> list[type[Model]]:
    """Apply all migrations to the file, or `only` some, and return the models as of then."""
    # As the default database, since that is where data migrations write, ours or a library's.
    with sqlite_file(path, DEFAULT_DB_ALIAS) as file:
        executor = MigrationExecutor(file)
        plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
        if only is not None:
            wanted = set(only)
            plan = [step for step in plan if (step[0].app_label, step[0].name) in wanted]
        state = executor.migrate(None, plan)
    return [
        each for each in state.apps.get_models(include_auto_created=True) if not each._meta.proxy
    ]


def replace_rows(models: Sequence[type[Model]], source: str, target: str) -> None:
    """Replace the target's rows by the source's.

    Tables can go in any order, since both databases check foreign keys only at the commit.
    """
    into, tables = connections[target], [model._meta.db_table for model in models]
    with transaction.atomic(target), into.cursor() as cursor:
        for statement in into.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, into)
            if model._meta.auto_field:
                _copy_last_id(model._meta.db_table, connections[source], into)


def _copy_last_id(table: str, source: BaseDatabaseWrapper, into: BaseDatabaseWrapper) -> None:
    """Copy the table's id counter, so that the id of a deleted row is not given out again."""
    with source.cursor() as cursor:
        cursor.execute(_LAST_ID[source.vendor], [table])
        [last] = cursor.fetchone() or [None]
    with into.cursor() as cursor:
        if last and into.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
        elif last:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


def _is_plain(field: "Field[Any, Any]") -> bool:
    """Whether both databases take its values as they were read, which is much quicker."""
    if isinstance(field, ForeignKey):
        return _is_plain(field.target_field)
    return isinstance(field, BooleanField | CharField | IntegerField | JSONField | TextField)


def _copy_table(model: type[Model], source: str, into: BaseDatabaseWrapper) -> None:
    fields, quote = model._meta.concrete_fields, into.ops.quote_name
    # JSON goes as text, which is quick and keeps JSON's null apart from SQL's.
    read = [Cast(f.name, TextField()) if isinstance(f, JSONField) else f.attname for f in fields]
    adapted = [(number, field) for number, field in enumerate(fields) if not _is_plain(field)]

    def prepared(row: tuple[Any, ...]) -> list[Any]:
        values = list(row)
        for number, field in adapted:
            values[number] = field.get_db_prep_save(values[number], into)
        return values

    stored = model._base_manager.using(source).order_by().values_list(*read)
    rows = map(prepared, stored.iterator(_AT_ONCE))
    table = f"{quote(model._meta.db_table)} ({', '.join(quote(str(f.column)) for f in fields)})"
    with into.cursor() as cursor:
        if into.vendor == "postgresql":
            with into.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            insert = f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(fields))})"  # noqa: S608
            while batch := list(islice(rows, _AT_ONCE)):
                cursor.executemany(insert, batch)
