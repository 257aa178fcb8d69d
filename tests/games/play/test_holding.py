"""Held commands in the write path. Each `write` stands for any worker's next batch."""

import uuid

import pytest
from msgspec import to_builtins

from accounts.models import User
from games.models import Game, Review
from games.play import store
from games.play.write import Submission, Waiting, write
from games.rules import commands
from games.rules.state import Plan
from games.rules.times import to_ms
from games.rules.verify import verify
from tests.support.cards import A_SET, ANOTHER_SET, CLASSIC, NOT_A_SET, first_set


class Race:
    """Ada has no lag, and Bob has 200 ms."""

    def __init__(self, api, clock, *others, bot=False, deck=CLASSIC, **fields):
        self.ada, self.bob, self.clock = api("ada"), api("bob"), clock
        self.game = self.ada.open(deck=deck, **fields)
        for other in (self.bob, *others):
            other.send(self.game, "join")
        if bot:
            self.ada.send(self.game, "add_bot", level=4)
        self.ada.send(self.game, "start")
        self.report(self.bob, 200)

    def write(self, submission):
        [result] = write([submission]).results
        assert not isinstance(result, Exception), result
        return result

    def offer(self, player, command, command_id=None):
        sender = store.person_of(User.objects.get(pk=player.id))
        return self.write(Submission(self.game, command, sender, command_id))

    def report(self, player, ms):
        self.offer(player, commands.ReportLag(1, ms, 250))

    def send(self, player, kind, **fields):
        command = commands.parse_command({"type": kind, **fields})
        return self.offer(player, command, fields.get("id", uuid.uuid4().hex))

    def result(self, waiting):
        return self.write(waiting.then).message("")

    def wait(self, ms):
        # A microsecond more, or rounding could leave the clock in the millisecond before.
        self.clock.shift(ms / 1000 + 1e-6)

    def sweep(self):
        self.write(Submission(self.game))

    @property
    def view(self):
        return self.ada.view(self.game)

    @property
    def scores(self):
        return self.ada.scores(self.game)

    def moves(self):
        record = self.ada.record(self.game)
        verify(record)
        return [(move["type"], move["seat"], move["at_ms"]) for move in record["moves"]]


@pytest.fixture
def race(api, clock):
    return lambda *others, **fields: Race(api, clock, *others, **fields)


@pytest.mark.parametrize("ruleset", ["classic", "puzzle"])
def test_the_far_player_who_thought_faster_wins_and_the_loser_hears_by_how_much(race, ruleset):
    table = race(ruleset=ruleset, deck=None)
    cards = first_set(table.view["table"])
    near = table.send(table.ada, "claim", cards=cards)
    assert (near.seconds, table.scores) == (0.2, [0, 0])
    table.wait(160)
    assert table.send(table.bob, "claim", cards=cards).verdict.outcome == "ok"
    table.wait(90)
    # Somebody else finds it due first, and its sender comes back late.
    table.sweep()
    result = table.result(near)
    assert (result["outcome"], result["params"]) == ("late", {"name": "bob", "by_ms": 40})
    assert (result["detail"], table.scores) == ("bob was quicker by 40 ms.", [0, 1])


def test_the_near_player_who_thought_faster_wins_even_if_their_worker_is_late(race):
    table = race()
    near = table.send(table.ada, "claim", cards=A_SET)
    table.wait(230)
    far = table.send(table.bob, "claim", cards=A_SET).message("")
    assert (far["code"], far["params"]["by_ms"]) == ("already_taken", 30)
    assert (table.result(near)["outcome"], table.scores) == ("ok", [1, 0])
    table.wait(1000)
    assert table.send(table.bob, "claim", cards=A_SET).verdict.detail == "ada was first."


def test_a_call_is_held_but_not_the_callers_claim(race):
    table = race(rules={"call_seconds": 5})
    near = table.send(table.ada, "call")
    table.wait(150)
    assert table.send(table.bob, "call").verdict.outcome == "ok"
    table.wait(50)
    assert table.result(near)["params"] == {"name": "bob", "by_ms": 50}
    table.send(table.bob, "claim", cards=A_SET)
    near = table.send(table.ada, "call")
    table.wait(200)
    assert table.result(near)["outcome"] == "ok"
    assert table.send(table.ada, "claim", cards=ANOTHER_SET).verdict.outcome == "ok"


def test_face_down_only_the_flip_that_claims_is_held(race):
    table = race(rules={"face_down": True})
    *firsts, last = [table.send(table.ada, "flip", slot=slot) for slot in range(3)]
    assert [each.cards for each in firsts] == [("0000",), ("0001",)]
    table.wait(1000 * last.seconds)
    table.sweep()
    assert (table.result(last)["cards"], table.scores) == (["0002"], [1, 0])


def test_a_seats_later_commands_wait_behind_its_held_one(race):
    table = race()
    table.send(table.ada, "claim", cards=A_SET)
    table.report(table.bob, None)
    table.wait(10)
    assert isinstance(table.send(table.ada, "resign"), Waiting)
    table.wait(500)
    table.sweep()
    assert table.moves() == [("claim", 0, 200), ("resign", 0, 200)]


def test_a_held_claim_that_is_sent_again_counts_once_and_keeps_its_place(race):
    table = race()
    first = table.send(table.ada, "claim", id="same", cards=NOT_A_SET)
    table.wait(150)
    again = table.send(table.ada, "claim", id="same", cards=NOT_A_SET)
    assert again.seconds == 0.05
    table.wait(50)
    assert table.result(first) == table.result(again)
    assert table.scores == [-1, 0]


def test_the_sweeper_finds_a_claim_whose_worker_has_died(race):
    table = race()
    table.send(table.ada, "claim", cards=A_SET)
    stored = Game.objects.get(id=table.game)
    assert to_ms(stored.deadline) == stored.state["started_at"] + 200


def test_a_held_claim_is_not_lost_to_the_time_limit(race):
    table = race(rules={"time_limit": 20})
    table.wait(19_900)
    near = table.send(table.ada, "claim", cards=A_SET)
    table.wait(5000)
    assert table.send(table.bob, "claim", cards=ANOTHER_SET).verdict.code == "game_over"
    assert table.result(near)["outcome"] == "ok"
    assert table.moves() == [("claim", 0, 19_999), ("time_up", None, 20_000)]


@pytest.mark.parametrize("ending", [commands.Resign(), commands.Stop(), commands.Hold()])
def test_a_held_claim_comes_before_whatever_ends_or_pauses_the_game(race, ending):
    table = race()
    near = table.send(table.ada, "claim", cards=A_SET)
    table.wait(50)
    assert table.offer(table.bob, ending).verdict.outcome == "ok"
    assert (table.scores, table.result(near)["outcome"]) == ([1, 0], "ok")


def test_neither_a_watcher_nor_a_third_player_can_cut_a_hold_short(race, api):
    cy, fan = api("cy"), api("fan")
    table = race(cy)
    table.send(table.ada, "claim", cards=A_SET)
    assert table.send(fan, "resign").verdict.outcome == "refused"
    assert table.send(cy, "resign").verdict.outcome == "ok"
    assert table.scores == [0, 0, 0]


def test_nonsense_is_refused_at_once(race):
    table = race()
    for cards in (["\0", "a", "b"], A_SET * 100, 7):
        assert table.send(table.ada, "claim", cards=cards).verdict.outcome == "refused"


def test_a_figure_shows_in_the_view_changes_no_seq_and_lapses(race, api):
    table = race()
    seq = table.view["seq"]
    table.report(table.bob, 400)
    table.report(api("fan"), 100)
    assert [each.get("lag_ms") for each in table.view["players"]] == [None, 400]
    table.wait(30_000)
    table.sweep()
    assert [each.get("lag_ms") for each in table.view["players"]] == [None, None]
    assert table.view["seq"] == seq
    assert table.send(table.ada, "claim", cards=A_SET).verdict.outcome == "ok"


def test_a_claim_that_waits_for_nothing_costs_no_further_query(race, django_assert_num_queries):
    table = race()
    table.report(table.ada, 195)
    sender = store.person_of(User.objects.get(pk=table.ada.id))
    # Begin, games, receipts, moves, states, commit.
    with django_assert_num_queries(6):
        result = table.write(Submission(table.game, commands.Claim(tuple(A_SET)), sender, "1"))
    assert result.verdict.outcome == "ok"


def test_a_bot_is_held_like_anybody_without_lag(api, clock):
    ada = api("ada")
    game = ada.open()
    ada.send(game, "add_bot", level=4)
    ada.send(game, "start")
    planned = Game.objects.get(id=game).deadline
    sender = store.person_of(User.objects.get(pk=ada.id))
    clock.move_to(planned)
    clock.shift(-0.5)
    write([Submission(game, commands.ReportLag(1, 200, 250), sender)])
    seq = ada.view(game)["seq"]
    for seconds, moves in ((0.69, 0), (0.02, 1)):
        clock.shift(seconds)
        write([Submission(game)])
        assert ada.view(game)["seq"] == seq + moves


@pytest.mark.parametrize(
    ("bot_at_ms", "ada_at_ms", "scores"),
    [
        (19_900, None, [0, 0, 1]),
        (20_000, None, [0, 0, 0]),
        (19_850, 19_900, [0, 0, 1]),
        (19_950, 19_900, [1, 0, 0]),
    ],
)
def test_a_bots_held_claim_is_not_lost_to_the_time_limit_and_keeps_its_turn(
    race, bot_at_ms, ada_at_ms, scores
):
    table = race(bot=True, rules={"time_limit": 20})
    stored = Game.objects.get(id=table.game)
    plan = Plan(stored.state["started_at"] + bot_at_ms, "claim", tuple(A_SET))
    stored.state["players"][2]["mind"]["plan"] = to_builtins(plan)
    stored.save()
    if ada_at_ms:
        table.wait(ada_at_ms)
        table.send(table.ada, "claim", cards=A_SET)
    table.wait(20_050 - (ada_at_ms or 0))
    table.sweep()
    assert (table.scores, table.moves()[-1]) == (scores, ("time_up", None, 20_000))


def test_a_daily_waits_for_nothing_up_to_its_last_moment(api, clock):
    ada = api("ada")
    view = ada.post("daily/puzzle/attempt/").json()
    sender = store.person_of(User.objects.get(pk=ada.id))
    clock.move_to(Game.objects.get(id=view["id"]).deadline)
    clock.shift(-0.01)
    commands_sent = (
        commands.ReportLag(1, 200, 250),
        commands.Claim(tuple(first_set(view["table"]))),
    )
    written = write([Submission(view["id"], each, sender, "1") for each in commands_sent])
    assert (written.results[1].verdict.outcome, ada.scores(view["id"])) == ("ok", [1])


@pytest.mark.parametrize(("thinking_ms", "is_flagged"), [(600, True), (750, False)])
def test_the_speed_flag_leaves_the_hold_out(race, settings, thinking_ms, is_flagged):
    settings.MIN_SET_MS = 700
    table = race(rules={"target": 4})
    for _ in range(4):
        table.wait(thinking_ms)
        table.send(table.ada, "claim", cards=first_set(table.view["table"]))
        table.wait(200)
        table.sweep()
    assert table.view["status"] == "finished"
    assert (Game.objects.get(id=table.game).review == Review.FLAGGED) == is_flagged
