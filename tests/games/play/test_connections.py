"""Who has lost their connection to a game."""

import math
from functools import partial
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.core.cache import cache

from config.realtime.layer import local_layer
from games.play import connections
from games.play.connections import Connections
from tests.support.workers import on_each_worker

ADA, BOB = 1, 2


class Page:
    wants_connections, pinged_at, lost = True, math.inf, None

    def __init__(self, player_id):
        self.player_id, self.channel_name = player_id, self


@pytest.fixture
def table(monkeypatch):
    """Ada and Bob at one game. `pass_time` returns whom Ada missed at any moment of it."""

    async def deliver(page, message):
        page.lost = message["lost"]

    def pass_time(seconds):
        missed = set()
        for _ in range(seconds):
            table.now += 1
            async_to_sync(table.process.look)(table.now)
            missed.update(table.ada.lost)
        return missed

    cache.clear()
    monkeypatch.setattr(local_layer(), "send", deliver)
    table = SimpleNamespace(process=Connections(), now=0, ada=Page(ADA), bob=Page(BOB))
    table.pass_time = pass_time
    for page in (table.ada, table.bob):
        table.process.watch("game", page)
    assert pass_time(1) == set()
    return table


def test_a_reload_is_no_loss_but_a_longer_break_is_until_they_are_back(table):
    table.process.forget("game", table.bob)
    assert table.pass_time(3) == set()
    table.process.watch("game", table.bob)
    assert table.pass_time(10) == set()
    table.process.forget("game", table.bob)
    assert table.pass_time(5) == {BOB}
    table.process.watch("game", table.bob)
    assert table.pass_time(1) == set()


def test_a_second_tab_that_closes_and_a_watcher_who_goes_are_not_missed(table):
    for page in (Page(BOB), Page(None)):
        table.process.watch("game", page)
        table.pass_time(1)
        table.process.forget("game", page)
    assert table.pass_time(10) == set()


def test_a_page_that_falls_silent_is_missed(table):
    table.bob.pinged_at = table.now
    assert table.pass_time(10) == set()
    assert table.pass_time(5) == {BOB}


def test_who_is_missing_is_remembered_over_a_reload_and_forgotten_in_the_end(table):
    table.process.forget("game", table.bob)
    table.pass_time(5)
    for away_for, missed in ((2, {BOB}), (connections.KEPT_SECONDS + 1, set())):
        table.process.forget("game", table.ada)
        table.pass_time(away_for)
        table.process.watch("game", table.ada)
        assert table.pass_time(10) == missed


def test_nobody_is_missed_while_redis_is_away(table, settings, monkeypatch):
    settings.REDIS_URL = "redis://unused"
    monkeypatch.setattr(connections, "guard_of", lambda url: SimpleNamespace(is_away=True))
    table.process.forget("game", table.bob)
    assert table.pass_time(10) == set()


def test_a_loss_is_seen_across_workers_and_changes_nothing_in_the_game(server):
    ada, bob, program = server.browser_guest(), server.browser_guest(), server.guest()
    game = ada.deal(bob, program)
    path = f"/ws/games/{game}/?connections=1"
    openers = [partial(each.socket_at, path) for each in (ada, bob)]
    with on_each_worker(server, *openers) as (hers, his), ada.socket(game) as released:
        with program.socket_at(path) as tokens:
            assert [each.next("connections")["lost"] for each in (hers, his, tokens)] == [[]] * 3
        before = ada.view(game)
        his.connection.close()
        assert hers.next("connections") == {"type": "connections", "lost": [bob.id]}
        with bob.socket(game):
            assert hers.next("connections")["lost"] == []
        assert ada.view(game) == before
        released.write({"type": "ping"})
        released.next("pong")
        assert [each["type"] for each in released.received] == ["update", "pong"]
