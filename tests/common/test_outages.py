"""A full disk, dropped connections and a Celery that has stopped."""

import errno
import math
from contextlib import closing, contextmanager

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.db import OperationalError, connection
from django.db.utils import ConnectionHandler

from accounts.models import User
from config import cli
from config.common.outages import is_outage
from config.hosting import tasks
from tests.support import sites
from tests.support.clients import text_of


@pytest.fixture(autouse=True)
def _nothing_cached():
    for name in ("default", "local"):
        caches[name].clear()


def blamed(client):
    """What /healthz blames besides the sweeper, which does not run in this process."""
    text = text_of(client.get("/healthz"), 503)
    assert "sweeper" in text
    return [part for part in ("database", "Celery") if part in text]


@contextmanager
def full_disk():
    """SQLite's own error, since the database may not grow by a page."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        [usual] = cursor.execute("PRAGMA max_page_count").fetchone()
        cursor.execute("PRAGMA max_page_count = 1")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA max_page_count = {usual}")


def test_healthz_reports_a_full_disk_with_no_game_on_and_leaves_nothing_behind(
    transactional_db, client, clock, caplog
):
    with full_disk():
        assert "Its disk may be full" in client.get("/healthz").text
    clock.shift(2)
    assert blamed(client) == []
    assert not Session.objects.exists()
    assert "corrupted" not in caplog.text


def test_a_command_that_finds_the_disk_full_says_so_in_one_line(monkeypatch):
    def fail():
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(cli, "execute_from_command_line", fail)
    monkeypatch.setattr(cli, "_write_utf8", lambda: None)
    with pytest.raises(SystemExit, match=r"^tercet: .*: database or disk is full$"):
        cli.main()


def log_in_while(client, on_saving_the_session):
    def intercept(execute, sql, *args):
        if sql.startswith('UPDATE "django_session"'):
            on_saving_the_session()
        return execute(sql, *args)

    User.objects.create_user("ada", password="correct horse")
    with connection.execute_wrapper(intercept):
        return client.post("/accounts/login/", {"login": "ada", "password": "correct horse"})


def test_a_login_that_cannot_be_saved_says_so(db, client):
    def fail():
        raise OperationalError("database or disk is full")

    page = log_in_while(client, fail)
    assert (page.status_code, "cannot read or save its data" in page.text) == (503, True)


def test_a_session_that_ends_in_another_tab_is_no_outage(db, client):
    page = log_in_while(client, Session.objects.all().delete)
    assert (page.status_code, "another tab" in page.text) == (400, True)


def test_a_file_that_finds_no_room_is_an_outage_and_a_missing_one_is_not():
    assert is_outage(OSError(errno.ENOSPC, "No space left on device"))
    assert not is_outage(OSError(errno.ENOENT, "No such file or directory"))


def test_sqlite_is_told_to_flush_the_drive_on_macos(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_healthz_reports_celery_when_its_heartbeat_is_late(db, client, clock, monkeypatch):
    assert blamed(client) == []
    monkeypatch.setattr("config.hosting.health._celery_due_at", -math.inf)
    assert blamed(client) == ["Celery"]
    tasks.heartbeat()
    clock.shift(29)
    assert blamed(client) == []
    clock.shift(2)
    assert blamed(client) == ["Celery"]


def test_the_first_query_works_after_postgresql_drops_a_full_pool(postgres, django_db_blocker):
    url = postgres.new_database()
    databases = sites.settings_for(DATABASE_URL=url)["DATABASES"]
    databases["default"]["OPTIONS"]["pool"]["min_size"] = 8
    site = ConnectionHandler(databases)["default"]
    site.pool.open(wait=True)
    try:
        postgres.drop_connections(url)
        with django_db_blocker.unblock(), closing(site), site.cursor() as cursor:
            cursor.execute("SELECT 1")
            assert cursor.fetchone() == (1,)
    finally:
        site.close_pool()
