"""A race whose cards lie face down. In code order, slots 0 to 2 are a set, and so are 3 to 5."""

import json

import pytest
from msgspec.structs import replace

from games.history.replay import frames
from games.learn.review import review_of
from games.rules import blind
from games.rules.errors import RulesError
from games.rules.record import ReplayError
from games.rules.solo import solo_result
from games.rules.verify import verify
from games.rules.view import turned_view
from tests.support.playthroughs import play_at_random
from tests.support.table import Table, rules_of


def face_down(**keys):
    return Table(face_down=True, **keys)


def flip(table, player, *slots):
    return [table.send(player, "flip", slot=slot) for slot in slots][-1]


def up(table, seat):
    return turned_view(table.game, seat)["slots"]


def test_everybody_flips_at_once_and_the_last_flip_is_the_claim():
    table = face_down()
    flip(table, 0, 0, 1)
    flip(table, 1, 1, 7)
    assert (up(table, 0), up(table, 1), table.cards) == ([0, 1], [1, 7], ["?"] * 12)
    assert flip(table, 0, 2).outcome == "ok"
    taken, dealt = table.events
    assert (taken["cards"], taken["slots"]) == (["0000", "0001", "0002"], (0, 1, 2))
    assert (dealt["cards"], table.scores, table.cards) == (("?",) * 3, [1, 0], ["?"] * 12)


def test_a_miss_stays_up_until_the_next_flip_which_may_be_of_the_same_card():
    table = face_down()
    verdict = flip(table, 0, 0, 1, 3)
    assert (verdict.outcome, verdict.code, up(table, 0)) == ("wrong", "not_a_set", [0, 1, 3])
    assert table.events == [{"type": "miss", "seat": 0}]
    assert (flip(table, 0, 3).outcome, up(table, 0)) == ("ok", [3])
    assert (table.column("wrong"), table.column("flips")) == ([0, 0], [4, 0])


def test_a_taken_card_turns_back_the_hands_that_had_it_and_no_others():
    table = face_down(players=3)
    flip(table, 1, 5, 1)
    flip(table, 2, 3, 4)
    flip(table, 0, 0, 1, 2)
    assert [up(table, seat) for seat in range(3)] == [[], [], [3, 4]]
    assert table.send(1, "flip", slot=2, seen=table.view["seq"] - 1).outcome == "late"
    assert (flip(table, 2, 5).outcome, table.scores) == ("ok", [1, 0, 1])


def test_extra_cards_come_face_down_and_turn_nobodys_back():
    table = face_down(extra_cards="paid")
    flip(table, 0, 0, 1)
    table.send(1, "more_cards")
    assert (table.cards, table.events[-1]["cards"]) == (["?"] * 15, ("?",) * 3)
    assert up(table, 0) == [0, 1]


def test_a_pause_hides_a_players_own_cards_too_and_gives_them_back():
    table = face_down()
    flip(table, 0, 0, 1)
    table.send(1, "pause")
    assert (turned_view(table.game, 0)["cards"], flip(table, 0, 2).code) == (["?", "?"], "paused")
    table.send(1, "resume")
    assert (up(table, 0), flip(table, 0, 2).outcome, table.scores) == ([0, 1], "ok", [1, 0])


def test_a_player_who_rests_turns_up_nothing():
    table = face_down(start=False)
    table.send(0, "handicap", seat=0, seconds=5)
    table.send(0, "start")
    assert flip(table, 0, 0, 1, 2, 3).code == "resting"
    table.wait(5)
    assert flip(table, 0, 3).outcome == "ok"


def test_a_player_may_turn_their_cards_back():
    table = face_down()
    flip(table, 0, 0, 1)
    assert [table.send(0, "end_turn").code for _ in range(2)] == ["", "no_change"]
    assert (flip(table, 0, 2).outcome, up(table, 0), table.scores) == ("ok", [2], [0, 0])


@pytest.mark.parametrize(
    ("slot", "code"), [(-1, "no_card"), (12, "no_card"), (2**30, "no_card"), (4, "already_up")]
)
def test_a_bad_flip_is_refused(slot, code):
    table = face_down()
    assert (flip(table, 0, 4, slot).code, up(table, 0)) == (code, [4])


def test_a_claim_gets_one_answer_whatever_its_cards():
    table = face_down()
    flip(table, 0, 0, 1, 2)
    deck = table.game.setup.deck
    taken, a_set, no_set, undealt = deck[:3], deck[3:6], deck[4:7], deck[-3:]
    [answer] = {table.claim(1, cards) for cards in (taken, a_set, no_set, undealt, ["x"])}
    assert (answer.outcome, answer.code) == ("refused", "not_in_these_rules")


def test_the_table_shows_at_the_end_unless_it_is_sealed():
    table = face_down()
    table.send(0, "resign")
    assert table.cards == list(table.game.setup.deck[:12])
    table.game.setup = replace(table.game.setup, sealed=True)
    assert table.cards == ["?"] * 12


def test_the_flips_of_a_game_are_bounded_and_nobody_can_use_up_anothers(monkeypatch):
    monkeypatch.setattr(blind, "MOST_FLIPS", 12)
    table = face_down(late_join=True)
    assert flip(table, 0, *[0, 1, 3] * 2, 0).code == "no_flips_left"
    assert table.column("flips_left") == [0, 6]
    flip(table, 1, 0, 1, 3, 0)
    table.send(2, "join")
    assert table.column("flips_left") == [0, 0, 2]


@pytest.mark.parametrize("key", ["call_seconds", "chain", "hints", "shuffle"])
def test_senseless_mixes_are_refused_with_a_reason(key):
    with pytest.raises(RulesError) as raised:
        rules_of(face_down=True, **{key: True if key in ("hints", "shuffle") else 1})
    assert "face" in str(raised.value.fields[key]).lower()


@pytest.mark.parametrize(
    ("slug", "keys"),
    [
        ("ultra", {}),
        ("quads", {"extra_cards": "paid", "late_join": True}),
        ("ghost", {"target": 2}),
        ("tiny", {"extra_cards": "agreed", "cooperative": True}),
    ],
)
def test_other_matches_and_house_rules_play_and_verify(slug, keys):
    verify(json.loads(json.dumps(play_at_random(slug, 1, face_down=True, **keys).record)))


def test_a_record_names_each_flips_card_and_a_false_one_does_not_verify():
    table = face_down()
    flip(table, 0, 4)
    table.send(0, "resign")
    record = json.loads(json.dumps(table.record))
    assert record["moves"][0]["cards"] == ["0011"]
    record["moves"][0]["cards"] = ["0012"]
    with pytest.raises(ReplayError, match="cards"):
        verify(record)


def test_alone_the_result_is_the_time_and_afterwards_the_faces_are_shown():
    table = face_down(players=1, target=1)
    flip(table, 0, 0, 1, 3)
    table.wait(7)
    flip(table, 0, 0, 1, 2)
    assert solo_result(table.game)[:3] == ("time", 1, 7000)
    review, miss = review_of(table.record), list(frames(table.record))[3]
    assert (review.mistakes, review.stalls[0].table) == ([], list(table.game.setup.deck[:12]))
    assert miss["cards"] == ["0000", "0001", "0010"]
    assert miss["text"] == "ada turned up one shaded red oval. A miss."
