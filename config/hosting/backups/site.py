"""Backing the site up, and restoring it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, Error, connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import User
from config.hosting import environment, startup
from config.hosting.backups import archive
from config.hosting.backups.databases import FILE, migrate_file, replace_rows, sqlite_file
from games.models import Game
from games.rules.words import counted


def back_up(path: Path) -> None:
    """Write the site as of one moment. It is not migrated, so this is safe before an upgrade."""
    with _scratch_file(f"Cannot back up to {path}") as copy:
        if path.exists() and not (path.is_file() and _may_replace(path)):
            raise CommandError(f"{path} exists and is no backup. Choose another name.")
        startup.check_database()
        if not MigrationRecorder(connection).has_table():
            startup.prepare_database()
        if path.exists() and path.stat().st_size and not _has_data():
            raise CommandError(
                f"This site is empty, so {path} was not replaced. "
                "Check TERCET_DATA_DIR and DATABASE_URL."
            )
        if connection.vendor == "sqlite":
            _copy_sqlite(copy)
        else:
            _copy_postgresql(copy)
        archive.pack(path, copy, settings.SECRET_KEY)


def _may_replace(path: Path) -> bool:
    return not path.stat().st_size or archive.is_backup(path)


def _copy_sqlite(copy: Path) -> None:
    with connection.cursor() as cursor:
        # The copy is only scratch, and moves would wait for the disk while it is flushed.
        cursor.execute("PRAGMA synchronous=OFF")
        try:
            cursor.execute("VACUUM INTO %s", [str(copy)])
        finally:
            cursor.execute("PRAGMA synchronous=FULL")


def _copy_postgresql(copy: Path) -> None:
    startup.refuse_newer(connection, "The database")
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        models = migrate_file(copy, MigrationRecorder(connection).applied_migrations())
        with sqlite_file(copy):
            replace_rows(models, DEFAULT_DB_ALIAS, FILE)


def restore(path: Path) -> bool:
    """Fill an empty site. Returns whether it has the backup's secret key, which log-ins need."""
    with _scratch_file(f"Cannot restore {path}") as copy:
        startup.check_database()
        _refuse_data()
        secret_key = archive.unpack(path, copy)
        _check_file(copy, path)
        models = migrate_file(copy)
        startup.prepare_database()
        with sqlite_file(copy), transaction.atomic():
            _refuse_data()
            replace_rows(models, FILE, DEFAULT_DB_ALIAS)
            # Before the commit, so that a failure here can be tried again.
            environment.keep_secret_key(settings.DATA_DIR, secret_key)
        # The rows just copied lack this version's built-in rulesets and permissions.
        startup.prepare_database()
        return environment.secret_key(settings.DATA_DIR) == secret_key


def _has_data() -> bool:
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model.objects.exists() for model in (User, Game))


def contents() -> str:
    return f"{counted(User.objects.count(), 'player')} and {counted(Game.objects.count(), 'game')}"


def _refuse_data() -> None:
    if _has_data():
        raise CommandError(
            "This site already has players or games, so nothing was restored. "
            "Use a new TERCET_DATA_DIR, or an empty database."
        )


def _check_file(copy: Path, path: Path) -> None:
    with sqlite_file(copy) as file, file.cursor() as cursor:
        cursor.execute("PRAGMA quick_check(1)")
        if cursor.fetchone() != ("ok",) or not MigrationRecorder(file).has_table():
            raise CommandError(f"{path} is damaged: its database does not open whole.")
        startup.refuse_newer(file, str(path))


@contextmanager
def _scratch_file(failure: str) -> Iterator[Path]:
    """A temporary path in the data folder, since the system's temporary folder may be in memory."""
    try:
        with TemporaryDirectory(prefix="backup-", dir=settings.DATA_DIR) as folder:
            yield Path(folder) / "copy.sqlite3"
    except (OSError, Error) as error:
        reason = getattr(error, "strerror", None) or startup.first_line(error)
        raise CommandError(f"{failure}: {reason}.") from None
