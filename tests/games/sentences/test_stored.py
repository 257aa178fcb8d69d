"""What is stored is worded for whoever reads it later."""

import json

import pytest

from games.models import Game, Move
from games.play import store
from games.play.messages import update_text
from games.rules.view import make_view
from games.sentences.sentence import from_stored
from tests.support.cards import A_SET
from tests.support.languages import SHOUTING, reading
from tests.support.table import Table

TWO_RED = ["0000", "0111", "1222"]
REASON = "Colour: two red and one green."


@pytest.fixture
def ada(api):
    return api("ada")


def test_a_resent_claim_is_answered_in_the_language_of_the_resending(ada):
    game = ada.deal(deck=TWO_RED)
    first = ada.claim(game, TWO_RED, id="1")
    with reading(SHOUTING):
        again = ada.claim(game, TWO_RED, id="1")
    assert (first["detail"], again["detail"]) == (REASON, REASON.upper())
    for result in (first, again):
        assert (result["code"], result["sentence"]) == ("not_a_set", "not_a_set")
        assert result["params"] == {"faults": {"color": ["red", "red", "green"]}}
    assert first["parts"][0][:2] == ["Colour: two ", {"color": 0, "form": 0, "word": "red"}]


def test_a_move_stores_no_english_and_a_good_one_no_sentence(ada):
    game = ada.deal(deck=sorted({*TWO_RED, *A_SET}))
    ada.claim(game, TWO_RED)
    ada.claim(game, A_SET)
    wrong, good = Move.objects.filter(type="claim").order_by("seq")
    assert json.loads(wrong.detail) == ["not_a_set", {"faults": {"color": ["red", "red", "green"]}}]
    assert (good.outcome, good.detail) == ("ok", "")


def test_a_reason_that_was_stored_in_english_is_given_as_it_is(ada):
    game = ada.deal(deck=TWO_RED)
    ada.claim(game, TWO_RED, id="1")
    Move.objects.filter(type="claim").update(detail=REASON)
    with reading(SHOUTING):
        again = ada.claim(game, TWO_RED, id="1")
    assert (again["detail"], "params" in again) == (REASON, False)


def test_why_a_game_is_unrated_is_worded_for_the_reader_unless_it_was_stored_in_english(ada):
    game = ada.open(rated=True, rules={"table": 15})
    with reading(SHOUTING):
        assert make_view(store.load(game), insider=True)["unrated_reason"] == "IT HAS HOUSE RULES."
        state = Game.objects.get(id=game).state
        del state["unrated"]
        Game.objects.filter(id=game).update(state=state)
        assert ada.view(game)["unrated_reason"] == "It has house rules."


@pytest.mark.django_db
def test_one_step_gives_an_update_in_each_language():
    table = Table(deck=TWO_RED)
    table.claim(0, TWO_RED)
    with reading(SHOUTING):
        [shouted] = json.loads(update_text(table.game, table.events, insider=True))["events"]
    [plain] = json.loads(update_text(table.game, table.events, insider=True))["events"]
    assert (plain["reason"], shouted["reason"]) == (REASON, REASON.upper())


A_CARD = '{"color": "red", "shape": "oval", "shading": "open", "number": "one"}'


@pytest.mark.parametrize(
    "stored",
    [
        '["not_a_set", {"faults": {"number": ["one", "one", "two"]}}]',
        '["broken_pair", {"faults": {"number": ["one", "one", "two", "three"]}}]',
        '["pairs_do_not_count", {"faults": {"number": ["one", "one", "two", "two"]}}]',
        '["missing_cards_no_set", {"faults": {"number": ["one", "one", "two"]}}]',
        f'["no_pairing", {{"first": {A_CARD}, "last": {A_CARD}}}]',
        '["not_pure", {"properties": ["color", "shape"]}]',
        '["not_impure", {"properties": ["color"]}]',
        '["broken_chain", {"needed": 1, "used": 0}]',
        '["miss_in", {"properties": ["color"]}]',
        '["sets_remain", {"sets": 1, "size": 3, "cards": 6, "penalty": 9, "lost": 3}]',
        '["unrated_crowd", {"most": 6}]',
        '["unrated_enough_today", {"most": 10}]',
        *(f'["{code}", {{}}]' for code in "miss call_ran_out turn_ran_out".split()),
        *(
            f'["unrated_{code}", {{}}]'
            for code in "variant house_rules guest bot token alone no_show no_set".split()
        ),
    ],
)
def test_each_code_that_a_database_may_hold_keeps_its_name_and_parameters(stored):
    assert from_stored(stored).endswith(".")
