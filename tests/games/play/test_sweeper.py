import signal
import sqlite3
from contextlib import closing

import pytest

from tests.support.server import Server
from tests.support.services import wait_until

pytestmark = pytest.mark.processes


def test_a_game_that_raises_is_put_off_and_the_others_go_on(tmp_path):
    server = Server(tmp_path)
    server.start()
    try:
        ada = server.guest()
        damaged = ada.deal(rules={"time_limit": 2})
        with closing(sqlite3.connect(tmp_path / "tercet.sqlite3")) as database, database:
            database.execute("UPDATE games_game SET board = '7' WHERE id = ?", [damaged])
        sound = ada.deal(rules={"time_limit": 3})
        wait_until(lambda: ada.view(sound)["status"] == "finished")
    finally:
        server.stop()
    assert server.log.count(f"Game {damaged} failed") == 1


SET_BACK_ON_A_SIGNAL = """
import signal, time, time_machine
signal.signal(signal.SIGUSR1, lambda *_: time_machine.travel(time.time() - 3600).start())
"""


def test_a_deadline_still_comes_after_the_wall_clock_is_set_back(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SET_BACK_ON_A_SIGNAL)
    with Server(tmp_path, env={"PYTHONPATH": str(tmp_path)}) as server:
        game = (ada := server.guest()).deal(rules={"time_limit": 3})
        dealt_at = ada.view(game)["started_at"]
        server.process.send_signal(signal.SIGUSR1)
        wait_until(lambda: ada.view(game)["status"] == "finished")
        record = ada.record(game)
    assert record["moves"][0]["at_ms"] == 3000
    assert record["ended_at"] <= record["published_at"] < dealt_at
