"""Brings a data folder, new or old, to the point where the site can use it."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import redis
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock, Timeout

from config.common import redis_guard
from config.common.locks import Lock


def prepare_database() -> None:
    """Migrate the database, which also loads the built-in rulesets."""
    with _explained(), _migration_lock():
        refuse_newer(connection, "The database")
        call_command("migrate", verbosity=0, interactive=False)


def check_database() -> None:
    with _explained():
        if connection.vendor == "postgresql":
            _own_connection().close()
        connection.introspection.table_names()


def refuse_newer(database: Any, name: str) -> None:
    loader = MigrationLoader(database)
    replaced = {key for each in loader.disk_migrations.values() for key in each.replaces}
    if unknown := sorted(set(loader.applied_migrations) - set(loader.disk_migrations) - replaced):
        raise CommandError(
            f"{name} is from a newer Tercet than this one: it has the migration "
            f"{'.'.join(unknown[0])}. Upgrade Tercet, or restore an older backup."
        )


@contextmanager
def as_only_server() -> Iterator[None]:
    """Refuse to be a second server, unless PostgreSQL and Redis let servers share moves."""
    with ExitStack() as held:
        if connection.vendor == "sqlite":
            try:
                held.enter_context(FileLock(f"{Path(_sqlite_path()).resolve()}.lock", timeout=2))
            except Timeout:
                raise CommandError(
                    f"Another Tercet is already serving {_sqlite_path()}. Stop it, or give this "
                    "one its own TERCET_DATA_DIR."
                ) from None
        elif not settings.REDIS_URL:
            # Only here, since a machine that has just SQLite may be unable to import psycopg.
            from config.hosting.postgresql.only_server import OnlyServerLock

            with _explained():
                held.enter_context(OnlyServerLock(_own_connection).held())
        yield


def check_redis() -> None:
    try:
        if settings.REDIS_URL:
            redis_guard.ping(settings.REDIS_URL)
    # An option that redis-py does not know is a TypeError.
    except (redis.RedisError, TypeError, ValueError) as error:
        raise CommandError(f"Cannot use Redis (REDIS_URL): {first_line(error)}") from None


def prepare_static_files() -> None:
    """Collect and compress the static files, unless this version has done so already."""
    done = settings.STATIC_ROOT / ".complete"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not done.exists():
            _clear_old_static_files()
            unused = ["redoc", "rest_framework", "*.map", "*.ts"]
            try:
                call_command(
                    "collectstatic", verbosity=0, interactive=False, ignore_patterns=unused
                )
                done.touch()
            except OSError as error:
                raise CommandError(
                    f"Cannot write in {settings.DATA_DIR} (TERCET_DATA_DIR): {error.strerror}."
                ) from None


def _clear_old_static_files() -> None:
    """Those of the last version stay, for the pages that are open during an upgrade."""
    versions = settings.STATIC_ROOT.parent
    last = max(versions.glob("*/.complete"), key=lambda done: done.stat().st_mtime, default=None)
    for folder in versions.glob("*"):
        if last is None or folder != last.parent:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Makes servers and commands that start together migrate one after the other."""
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    with _own_connection() as own:
        own.execute("SELECT pg_advisory_lock(%s)", [Lock.MIGRATIONS.value])
        yield


def _own_connection() -> Any:
    """Connect without the pool, which would hide the reason for a failure behind a time-out."""
    return _driver().connect(**connection.get_connection_params(), autocommit=True)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, _driver().Error) as error:
        place = "DATABASE_URL" if connection.vendor == "postgresql" else _sqlite_path()
        raise CommandError(f"Cannot use the database ({place}): {first_line(error)}") from None
    finally:
        connection.close()


def _driver() -> Any:
    """The module `sqlite3` or `psycopg`, which Django's type stubs leave out."""
    return connection.Database  # type: ignore[attr-defined]


def _sqlite_path() -> str:
    return str(connection.settings_dict["NAME"])


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
