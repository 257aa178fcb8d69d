import json
import random
import re

import pytest

from games.rules import commands, engine
from games.rules.dealing import make_deck
from games.rules.record import ReplayError, replay
from games.rules.verify import verify
from games.rules.view import sentences_in_view, turned_view
from tests.support.cards import first_set
from tests.support.table import BUILT_IN, Table, rules_of

HOUR = 3600


@pytest.mark.parametrize("slug", BUILT_IN)
def test_a_pause_shows_no_card_and_leaves_the_game_as_it_was(slug):
    rules = rules_of(slug)
    deck = make_deck(rules, random.Random(2))
    table = Table(slug, players=min(2, rules.max_players), deck=deck)
    table.wait(2)
    assert table.take_a_set(0).outcome == "ok"
    table.send(0, "flip", slot=next(slot for slot, card in enumerate(table.cards) if card))
    table.send(0, "hint")
    before, timer = table.view, engine.next_timer(table.game)

    assert table.send(0, "pause").outcome == "ok"
    table.wait(HOUR - 1)
    shown = [table.view, table.events, turned_view(table.game, 0)]
    assert not re.search(r'"[0-3]{4,5}"', json.dumps(shown))
    assert (table.view["paused"], table.view["paused_by"]) == (True, 0)
    assert table.cards == [card and "?" for card in before["table"]]
    assert not sentences_in_view(table.game, insider=True)
    for kind in ("claim", "call", "flip", "hint", "more_cards", "announce", "resign", "pause"):
        assert table.send(0, kind, cards=deck[:3], slot=5).code == "paused"

    assert table.send(0, "resume").outcome == "ok"
    assert (table.cards, table.view["paused"]) == (before["table"], False)
    assert engine.next_timer(table.game).at - timer.at == table.view["paused_ms"] == 3_599_000


def test_every_clock_stands():
    table = Table(time_limit=60, call_seconds=5, start=False)
    table.send(0, "handicap", seat=0, seconds=10)
    table.send(0, "start")
    table.take_a_set(0)
    table.send(1, "call")
    table.wait(3)
    table.send(1, "pause")
    table.wait(600)
    table.send(0, "resume")
    table.wait(1.999)
    assert table.view["caller"] == 1
    table.wait(0.001)
    assert table.view["caller"] is None
    table.wait(4.999)
    assert table.send(0, "call").code == "resting"
    table.wait(0.001)
    assert table.take_a_set(0).outcome == "ok"
    assert table.game.set_times(0) == [0, 10_000]
    table.wait(100)
    assert (table.view["ending"], table.game.duration_ms) == ("time_up", 60_000)
    assert [move["at_ms"] for move in table.moves[3:5]] == [3000, 3000]
    *_, last = replay(table.record)
    assert last.game.board.found == table.game.board.found
    verify(table.record)


@pytest.mark.parametrize(("players", "hours"), [(2, 1), (1, 24)])
def test_a_forgotten_pause_abandons_the_game(players, hours):
    table = Table(players=players, time_limit=60)
    table.wait(7)
    table.send(0, "pause")
    table.wait(hours * HOUR - 0.001)
    assert table.view["paused"]
    table.wait(9)
    assert (table.status, table.view["paused"]) == ("abandoned", False)
    assert (table.game.duration_ms, table.record["paused_ms"]) == (7000, hours * HOUR * 1000)
    verify(table.record)


def test_who_may_pause_and_when():
    room, rated, table = Table(start=False), Table(rated=True), Table(players=3, late_join=True)
    assert room.send(0, "pause").code == "not_started"
    rated.wait(3)
    assert (rated.send(0, "pause").code, rated.view["may_pause"]) == ("no_pause", False)
    assert table.send(0, "resume").code == "not_paused"
    table.send(2, "resign")
    assert [table.send(each, "pause").code for each in (2, 3)] == ["resigned", "not_a_player"]
    table.send(0, "pause")
    assert [table.send(each, "resume").code for each in (2, 3)] == ["resigned", "not_a_player"]
    assert table.send(3, "join").code == "paused"


def test_only_the_site_ends_its_own_pause():
    table = Table()
    table.send(0, "pause")
    table.wait(5)
    table.apply_as_site(commands.Hold())
    assert (table.send(0, "resume").code, table.view["paused_by"]) == ("held", None)
    table.wait(5)
    table.apply_as_site(commands.Release())
    assert table.claim(0, first_set(table.cards)).outcome == "ok"
    table.send(0, "resign")
    assert (table.game.duration_ms, table.record["paused_ms"]) == (0, 10_000)
    verify(table.record)


def test_cards_that_come_as_an_account_goes_stay_hidden():
    table = Table(players=3, extra_cards="agreed")
    for player in (0, 1):
        table.send(player, "more_cards")
    table.send(0, "pause")
    table.wait(30)
    table.apply(2, commands.Withdraw())
    assert (table.cards, table.events) == (["?"] * 15, [{"type": "resigned", "seat": 2}])
    table.wait(2 * HOUR)
    verify(table.record)


@pytest.mark.parametrize("lie", [{"rated": True}, {"daily": "2031-03-04"}, {"tournament": "x"}])
def test_no_record_with_something_at_stake_has_a_pause(lie):
    table = Table()
    for kind in ("pause", "resume", "resign"):
        table.send(0, kind)
    with pytest.raises(ReplayError, match="cannot be paused"):
        verify(table.record | lie)
