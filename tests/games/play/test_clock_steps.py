"""The wall clock is set back or ahead, while time itself goes on."""

from datetime import datetime

import msgspec
import pytest
from django.utils import timezone

from config.common import clock as game_clock
from games.daily.tasks import keep_the_calendar
from games.models import Game
from games.play import clock_steps, store
from games.rules.shifting import shifted
from games.rules.verify import verify
from tests.support.cards import sets_in
from tests.support.inprocess import solo
from tests.support.table import BUILT_IN

HOUR = 3600
TODAY = "daily/puzzle/2031-03-04/"


class Machine:
    """A server's two clocks."""

    def __init__(self, wall, monkeypatch):
        self.wall, self.monkeypatch, self.steady_ms = wall, monkeypatch, 0
        self.restart()

    def restart(self):
        self.monkeypatch.setattr(game_clock, "site_clock", game_clock.Clock())
        game_clock.site_clock.watch_for_steps(lambda: self.steady_ms)

    def wait(self, seconds):
        game_clock.now()
        self.steady_ms += seconds * 1000
        self.wall.shift(seconds)

    def set_clock(self, seconds):
        self.wall.shift(seconds)


@pytest.fixture
def machine(db, clock, monkeypatch):
    return Machine(clock, monkeypatch)


@pytest.fixture
def ada(api):
    return api("ada")


def solve(player, view, machine, seconds_each=5):
    for cards in sets_in(view["table"]):
        machine.wait(seconds_each)
        assert player.claim(view["id"], cards)["outcome"] == "ok"


def ranking(player):
    return [(row["username"], row["time_ms"]) for row in player.all(TODAY + "ranking/")]


@pytest.mark.parametrize("step", [-HOUR, -20, 11 * HOUR, 30 * HOUR])
@pytest.mark.long
def test_a_daily_keeps_its_true_time_through_a_step(machine, ada, step):
    view = ada.post("daily/puzzle/attempt/").json()
    machine.wait(30)
    machine.set_clock(step)
    solve(ada, view, machine)
    assert ranking(ada) == [("ada", 60_000)]


@pytest.mark.parametrize("step", [-HOUR, 11 * HOUR])
def test_a_time_limit_is_neither_stretched_nor_cut_and_the_record_verifies(machine, ada, step):
    game = ada.deal(rules={"time_limit": 900})
    machine.set_clock(step)
    machine.wait(899)
    ada.take_sets(game)
    machine.wait(1)
    assert ada.send(game, "hint")["code"] == "game_over"
    verify(record := ada.record(game))
    assert [move["at_ms"] for move in record["moves"]] == [899_000, 900_000]
    assert datetime.fromisoformat(record["ended_at"]) == timezone.now()


def test_a_game_that_nobody_touches_is_made_due_so_that_its_deadline_moves(machine, ada):
    game = ada.deal(rules={"time_limit": 60})
    machine.set_clock(-HOUR)
    clock_steps.recover(saw_the_step=True)
    assert Game.objects.get(id=game).deadline == timezone.now()


def test_after_a_step_during_a_restart_a_game_goes_on_from_its_last_move(machine, ada):
    view = ada.post("daily/puzzle/attempt/").json()
    machine.set_clock(-HOUR)
    machine.restart()
    solve(ada, view, machine)
    assert ranking(ada) == [("ada", 25_000)]


def test_a_clock_that_is_ahead_for_a_while_closes_no_day_and_stamps_no_game(machine, ada):
    ada.get(TODAY)
    machine.set_clock(14 * HOUR)
    machine.wait(300)
    keep_the_calendar()
    game = solo(machine.wall, ada, 0)
    assert ada.get(TODAY).json()["solutions"] is None
    machine.set_clock(-14 * HOUR)
    assert ada.record(game)["published_at"] == "2031-03-04T12:05:00.000Z"


def test_a_step_forward_that_lasts_is_believed(machine, ada):
    ada.get(TODAY)
    machine.set_clock(14 * HOUR)
    machine.wait(600)
    assert len(ada.get(TODAY).json()["solutions"]) == 6


def close_too_early(machine, player):
    """Returns the opening cards that the closing showed."""
    machine.set_clock(14 * HOUR)
    machine.restart()
    shown = player.get(TODAY).json()["table"]
    assert shown
    machine.set_clock(-14 * HOUR)
    return shown


@pytest.mark.long
def test_a_day_that_closed_too_early_opens_again_with_its_secrets(machine, ada, api):
    solve(ada, finished := ada.post("daily/puzzle/attempt/").json(), machine)
    stopped = (bob := api("bob")).post("daily/puzzle/attempt/").json()
    close_too_early(machine, ada)
    today = ada.get("daily/").json()["challenges"][0]
    assert (today["closed"], today["table"], today["solutions"]) == (False, None, None)
    for view in (finished, stopped):
        assert api().get(f"games/{view['id']}/record/").status_code == 409
    solve(bob, bob.post("daily/puzzle/attempt/").json(), machine, 6)
    assert ranking(ada) == [("ada", 30_000), ("bob", 36_000)]


def test_a_day_that_closed_too_early_before_anybody_played_is_dealt_anew(machine, ada):
    ada.get(TODAY)
    shown = close_too_early(machine, ada)
    assert ada.get(TODAY).json()["closed"] is False
    machine.wait(14 * HOUR)
    assert ada.get(TODAY).json()["table"] not in (shown, None)


@pytest.mark.long
def test_games_published_far_in_the_future_come_back_in_their_order(machine, ada):
    games = [solo(machine.wall, ada, 0)]
    machine.set_clock(11 * HOUR)
    machine.restart()
    games += [solo(machine.wall, ada, 0), solo(machine.wall, ada, 0)]
    machine.set_clock(-11 * HOUR)
    machine.wait(1)
    clock_steps.recover(saw_the_step=True)
    games.append(solo(machine.wall, ada, 0))
    assert [view["id"] for view in ada.all("games/?until=2031-03-04T12:00:02")] == games[::-1]
    for game in games:
        verify(ada.record(game))


@pytest.mark.long
def test_shifting_leaves_no_moment_of_any_ruleset_behind(clock, ada):
    def numbers(value):
        if isinstance(value, dict | list | tuple):
            inner = value.values() if isinstance(value, dict) else value
            return [number for each in inner for number in numbers(each)]
        return [value] if isinstance(value, int) else []

    for ruleset in BUILT_IN:
        game = ada.open(ruleset)
        ada.send(game, "add_bot", level=4)
        for command in ("start", "more_cards", "call"):
            ada.send(game, command)
        moved = shifted(store.load(game), -game_clock.now_ms())
        assert moved.state.started_at == 0
        assert max(numbers(msgspec.to_builtins([moved.state, moved.board]))) < 10**9, ruleset
