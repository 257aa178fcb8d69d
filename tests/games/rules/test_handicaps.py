import statistics

import pytest
from msgspec.structs import replace

from games.rules import commands
from games.rules.handicap_offer import offered_rests
from games.rules.record import ReplayError
from games.rules.verify import verify
from tests.support.cards import first_set
from tests.support.paces import MODELS, shares
from tests.support.table import Table, rules_of


def with_rest(seconds, slug="classic", **keys):
    table = Table(slug, start=False, **keys)
    assert table.send(0, "handicap", seat=0, seconds=seconds).outcome == "ok"
    return table


def rests(table):
    return [player.get("handicap", 0) for player in table.view["players"]]


@pytest.mark.parametrize(
    ("slug", "barred"), [("classic", "claim"), ("tabletop", "call"), ("blind", "flip")]
)
def test_a_seat_rests_after_each_set_and_the_record_verifies(slug, barred):
    table = with_rest(9, slug)
    table.send(0, "start")
    table.take_a_set(0)
    table.wait(8.001)
    refusal = table.send(0, barred, cards=table.game.board.table[:3], slot=0)
    assert refusal == ("refused", "resting", "You are resting for 1 more second.")
    table.wait(0.999)
    assert table.take_a_set(0).outcome == "ok"
    table.send(1, "resign")
    assert [player.get("handicap") for player in table.record["players"]] == [9, None]
    verify(table.record)
    with pytest.raises(ReplayError, match="needs house rules"):
        verify(table.record | {"house_rules": False})
    record = table.record
    record["players"][0]["handicap"] = 10
    with pytest.raises(ReplayError, match="resting"):
        verify(record)


def test_the_others_play_on_and_a_mistake_brings_no_rest():
    table = with_rest(9)
    table.send(0, "start")
    assert table.claim(0, table.cards[1:4]).outcome == "wrong"
    assert [table.claim(n, first_set(table.cards)).outcome for n in (0, 1, 1)] == ["ok"] * 3


@pytest.mark.parametrize(
    ("sender", "fields", "code"),
    [
        (1, {"seat": 0, "seconds": 5}, "not_host"),
        (0, {"seat": 2, "seconds": 5}, "bad_seat"),
        *((0, {"seat": 0, "seconds": bad}, "bad_command") for bad in (31, -1, 1.5, "5", None)),
    ],
)
def test_a_bad_handicap_is_refused(sender, fields, code):
    assert Table(start=False).send(sender, "handicap", **fields).code == code


def test_there_is_none_after_the_start_or_with_turns():
    assert Table().send(0, "handicap", seat=0, seconds=5).code == "already_started"
    memory = Table("consetration", start=False)
    assert memory.send(0, "handicap", seat=0, seconds=5).code == "not_in_these_rules"


def test_it_follows_the_person_and_makes_house_rules_while_they_sit():
    table = Table(players=3, start=False)
    table.send(0, "handicap", seat=2, seconds=5)
    table.send(1, "leave")
    assert (rests(table), table.view["house_rules"]) == ([0, 5], True)
    table.send(2, "leave")
    assert not table.view["house_rules"]
    table.send(2, "join")
    assert (rests(table), table.view["house_rules"]) == ([0, 5], True)
    table.send(0, "handicap", seat=1, seconds=0)
    assert not table.view["house_rules"]


def test_new_rules_keep_it_unless_they_have_turns():
    table, plain = with_rest(5), Table().game.setup
    table.apply(0, commands.Configure(replace(plain, house_rules=True)))
    assert rests(table) == [5, 0]
    table.send(0, "handicap", seat=0, seconds=0)
    assert table.view["house_rules"]
    table.send(0, "handicap", seat=0, seconds=5)
    table.apply(0, commands.Configure(replace(plain, rules=rules_of("consetration"))))
    assert (rests(table), table.view["house_rules"]) == ([0, 0], False)


def played(sets, had=(), seconds=60, **keys):
    table = Table(players=len(sets), start=False, time_limit=seconds, **keys)
    table.send(0, "start")
    table.wait(seconds)
    for seat, player in enumerate(table.game.state.players):
        player.sets, player.handicap = sets[seat], had[seat] if had else 0
    return table.game


@pytest.mark.parametrize(
    ("sets", "had", "offer"),
    [
        ([20, 5], (), [11, 0]),
        ([5, 10, 20], (), [0, 7, 11]),
        ([20, 0], (), [16, 0]),
        ([15, 10], (), None),
        ([4, 1], (), None),
        ([5, 10], [12, 0], [5, 0]),
        ([5, 20], [3, 0], [0, 8]),
        ([2, 30], [25, 0], [0, 9]),
        ([10, 2], [25, 0], [30, 0]),
        ([10, 2], [30, 0], None),
    ],
)
def test_the_offer(sets, had, offer):
    assert offered_rests(played(sets, had)) == offer


@pytest.mark.parametrize("reason", ["resigned", "came_late"])
def test_one_who_missed_a_part_is_no_measure(reason):
    game = played([20, 10, 0], [0, 0, 2])
    setattr(game.state.players[2], reason, True)
    assert offered_rests(game) == [4, 0, 2]


@pytest.mark.long
@pytest.mark.parametrize("model", MODELS, ids=str)
def test_the_offer_evens_out_a_3_s_player_and_a_12_s_player(model):
    first, second, third = (statistics.mean(game[0]) for game in shares(model, (3, 12), 30, 3))
    assert first > 0.75
    assert 0.4 < second < 0.6
    assert 0.4 < third < 0.6
