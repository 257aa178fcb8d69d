"""Brings a data folder, new or old, to the point where the site can use it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
import redis
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from filelock import FileLock

_MIGRATION_LOCK = 0x7E2CE7


def prepare_database() -> None:
    """Migrate, which also loads the seeds."""
    try:
        with _migration_lock():
            call_command("migrate", verbosity=0, interactive=False)
    except (DatabaseError, psycopg.Error) as error:
        place = "DATABASE_URL" if connection.vendor == "postgresql" else _sqlite_path()
        raise CommandError(f"Cannot use the database ({place}): {_first_line(error)}") from None
    finally:
        connection.close()


def check_redis() -> None:
    if not settings.REDIS_URL:
        return
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise CommandError(f"Cannot use Redis (REDIS_URL): {_first_line(error)}") from None


def prepare_static_files() -> None:
    """Collect and compress them, once for each version."""
    done = settings.STATIC_ROOT / ".complete"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not done.exists():
            shutil.rmtree(settings.STATIC_ROOT.parent, ignore_errors=True)
            unused = ["redoc", "rest_framework", "*.map", "*.ts"]
            call_command("collectstatic", verbosity=0, interactive=False, ignore_patterns=unused)
            done.touch()


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Servers and commands that start together take turns."""
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    # Outside the pool, which would hide the reason for a failure behind a time-out.
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as own:
        own.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield


def _sqlite_path() -> str:
    return str(connection.settings_dict["NAME"])


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
