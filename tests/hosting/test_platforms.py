"""What differs on other systems and other Pythons, as far as Linux can show it."""

import asyncio
import logging
import random
import socket
import subprocess
import sys
from itertools import combinations

import pytest

from config.hosting.server import listen
from tests.support.cards import A_SET
from tests.support.server import TERCET, Server, environment, skip_migrating
from tournaments.formats.matching import cheapest_pairs


def test_connections_send_small_answers_at_once_on_any_loop():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.parametrize(
    ("error", "is_logged"), [(asyncio.CancelledError, False), (KeyError, True)]
)
def test_an_aborted_request_is_no_error_but_a_failed_one_is(caplog, error, is_logged):
    """This is how `asyncio.shield` reports either, since Python 3.14."""
    loop = asyncio.new_event_loop()
    loop.call_exception_handler({"message": "exception in shielded future", "exception": error()})
    loop.close()
    assert [record.levelno for record in caplog.records] == [logging.ERROR] * is_logged


@pytest.mark.parametrize(
    ("error", "is_logged"), [(asyncio.CancelledError, False), (KeyError, True)]
)
def test_a_socket_that_a_stop_cuts_short_leaves_no_traceback(caplog, error, is_logged):
    logging.getLogger("uvicorn.error").error("Exception in ASGI application", exc_info=error())
    assert len(caplog.records) == is_logged


@pytest.mark.processes
@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_commands_print_any_name_whatever_the_systems_encoding(tmp_path, encoding):
    def printed(*arguments):
        env = environment(tmp_path, PYTHONIOENCODING=encoding)
        return subprocess.check_output([TERCET, *arguments], env=env, encoding="utf-8")

    skip_migrating(tmp_path)
    assert printed("adduser", "Zoë", "Łucja", "李明").split()[::2] == ["Zoë", "Łucja", "李明"]
    assert "李明.zip" in printed("backup", tmp_path / "李明.zip")


@pytest.mark.processes
def test_a_game_needs_nothing_that_windows_on_arm_lacks(tmp_path):
    lacking = ["psycopg", "rustworkx", "uvloop"]
    start = f"import sys; sys.modules |= dict.fromkeys({lacking}); import config.cli as c; c.main()"
    with Server(
        tmp_path, command=lambda port: [sys.executable, "-c", start, "serve", f"--port={port}"]
    ) as server:
        ada = server.guest()
        with ada.socket(ada.deal()) as connection:
            assert connection.send("claim", cards=A_SET)["outcome"] == "ok"


@pytest.mark.parametrize("count", [0, 1, 2, 9, 24])
def test_pairings_are_as_good_without_rustworkx(monkeypatch, count):
    chance = random.Random(count)
    costs = {
        pair: chance.randrange(10**15)
        for pair in combinations(range(count), 2)
        if chance.random() < 0.6
    }
    edges = [(*pair, cost) for pair, cost in costs.items()]
    expected = cheapest_pairs(count, edges)
    monkeypatch.setitem(sys.modules, "rustworkx", None)
    assert cheapest_pairs(count, edges) == expected
