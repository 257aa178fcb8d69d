"""Every way out of a transaction lets the next one in."""

import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

pytestmark = pytest.mark.django_db


@pytest.fixture
def pair(tmp_path):
    options = {"transaction_mode": "IMMEDIATE", "timeout": 0}
    config = {"ENGINE": "config.hosting.sqlite", "NAME": tmp_path / "db", "OPTIONS": options}
    handler = ConnectionHandler({"default": config})
    with (
        closing(handler.create_connection("default")) as one,
        closing(handler.create_connection("default")) as other,
    ):
        yield one, other


def begin(connection):
    """As `transaction.atomic` does."""
    connection.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_a_transaction_waits_in_the_process_until_the_one_before_has_ended(pair, ending):
    one, other = pair
    begin(one)
    with pytest.raises(OperationalError, match="locked") as refusal:
        begin(other)
    assert not refusal.value.__cause__, "SQLite itself was asked"
    getattr(one, ending)()
    begin(other)
    assert other.connection.in_transaction


def test_a_transaction_that_another_process_kept_out_is_in_nobodys_way(pair, tmp_path):
    one, other = pair
    with closing(sqlite3.connect(tmp_path / "db")) as outsider:
        outsider.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"):
            begin(one)
    begin(other)
    assert other.connection.in_transaction
