"""A request may get the connection of an earlier one, and nothing else of it."""

import asyncio
import shutil
import sqlite3
from contextlib import ExitStack, closing
from unittest import mock

import pytest
from django import db
from django.db.utils import ConnectionHandler

from config.hosting import lifespan

pytestmark = pytest.mark.django_db


@pytest.fixture
def connect(tmp_path):
    options = {"init_command": "PRAGMA journal_mode=WAL", "timeout": 0}
    config = {"ENGINE": "config.hosting.sqlite", "NAME": tmp_path / "db", "OPTIONS": options}
    handler = ConnectionHandler({"default": config})

    def connect():
        connection = stack.enter_context(closing(handler.create_connection("default")))
        connection.ensure_connection()
        return connection

    with ExitStack() as stack:
        connect().cursor().execute("CREATE TABLE t AS VALUES (1), (2), (3)")
        yield connect


def end_the_request_of(connection):
    with mock.patch.object(db.connections, "all", return_value=[connection]):
        db.close_old_connections()


def rows_in(connection):
    return connection.cursor().execute("SELECT count(*) FROM t").fetchone()[0]


def test_the_next_request_has_the_same_connection_and_sees_what_was_written_since(connect):
    first, writer = connect(), connect()
    used, half_read = first.connection, first.cursor().execute("SELECT * FROM t")
    assert half_read.fetchone() == (1,)
    end_the_request_of(first)
    writer.cursor().execute("INSERT INTO t VALUES (4)")
    second = connect()
    assert (second.connection is used, first.connection, rows_in(second)) == (True, None, 4)
    assert connect().connection is not used


def test_a_transaction_that_was_left_open_is_not_passed_on(connect):
    first = connect()
    used = first.connection
    first.cursor().execute("BEGIN")
    first.cursor().execute("INSERT INTO t VALUES (4)")
    end_the_request_of(first)
    second = connect()
    assert (second.connection is used, rows_in(second)) == (False, 3)


def test_a_stopped_site_is_whole_in_its_file_though_a_spare_is_open(connect, tmp_path, monkeypatch):
    writer = connect()
    writer.inc_thread_sharing()
    end_the_request_of(connect())
    for name in ("tuning", "health", "start_celery"):
        monkeypatch.setattr(lifespan, name, mock.Mock())
    monkeypatch.setattr(lifespan, "_jobs", list)
    with mock.patch.object(db, "connection", writer):
        asyncio.run(lifespan.lifespan({}, mock.AsyncMock(), mock.AsyncMock()))
    with closing(sqlite3.connect(shutil.copy(tmp_path / "db", tmp_path / "copy"))) as copy:
        assert copy.execute("SELECT count(*) FROM t").fetchone() == (3,)
