import sqlite3
from contextlib import closing

from tests.support.server import Server
from tests.support.services import wait_until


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
