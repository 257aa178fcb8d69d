"""Whole games. Every built-in ruleset is enrolled by being in `seeds/`."""

import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.matching import find_sets
from games.rules.record import ReplayError, replay
from tests.support.cards import CLASSIC, KNOWN, face_up
from tests.support.table import BUILT_IN, Table, rules_of


def act_at_random(table, generator):
    rules, cards = table.game.setup.rules, face_up(table.cards)
    player = generator.randrange(len(table.scores))
    table.wait(generator.choice([0, 0.001, 0.5, 2, 2, 25]))
    if table.status != "playing" or cards != face_up(table.cards):
        return
    sets = list(find_sets(rules, cards))
    roll = generator.random()
    if roll < 0.7 and sets:
        table.send(player, "call")
        table.claim(player, generator.choice(sets))
    elif roll < 0.8:
        table.claim(player, generator.sample([*cards, *table.game.setup.deck[:4]], rules.set_size))
    else:
        table.send(player, "resign" if roll > 0.997 else generator.choice(["call", "more_cards"]))


def play_at_random(slug, seed, **keys):
    generator = random.Random(seed)
    rules = rules_of(slug, **keys)
    deck = generator.sample(rules.cards, len(rules.cards))
    players = generator.randint(rules.min_players, min(rules.max_players, 4))
    table = Table(slug, players=players, deck=deck, **keys)
    while table.status == "playing":
        before = table.cards
        act_at_random(table, generator)
        check_invariants(table, before)
    return table


def check_invariants(table, before):
    deck, view = table.game.setup.deck, table.view
    claims = [move for move in table.moves if move["type"] == "claim" and move["outcome"] == "ok"]
    taken = [card for move in claims for card in move["cards"]]
    undealt = list(deck[len(deck) - view["deck_left"] :])
    assert sorted(face_up(view["table"]) + taken + undealt) == sorted(deck), "lost or doubled"
    for slot, card in enumerate(before):
        assert card is None or card in taken or view["table"][slot] == card, "a card moved"
    assert view["table"][-1:] != [None]
    shown = json.dumps([view, table.events])
    assert not [card for card in undealt if f'"{card}"' in shown], "the deck shows"


def assert_replays(table):
    *_, last = replay(json.loads(json.dumps(table.record)))
    assert last.game.board == table.game.board
    assert last.state == table.game.state


@pytest.mark.parametrize("slug", BUILT_IN)
@settings(max_examples=15)
@given(seed=st.integers())
def test_no_card_is_lost_or_doubled_and_the_record_replays(slug, seed):
    assert_replays(play_at_random(slug, seed))


@settings(max_examples=60)
@given(
    seed=st.integers(),
    keys=st.fixed_dictionaries(
        {},
        optional={
            "table": st.integers(3, 21),
            "extra": st.integers(1, 4),
            "extra_cards": st.sampled_from(["auto", "agreed", "paid"]),
            "call_seconds": st.integers(0, 30),
            "penalty": st.integers(0, 2),
            "target": st.integers(1, 12),
            "time_limit": st.integers(1, 200),
            "pack_size": st.integers(21, 81),
        },
    ),
)
def test_so_it_is_under_any_house_rules(seed, keys):
    assert_replays(play_at_random("classic", seed, **keys))


@pytest.mark.parametrize(
    "tamper",
    [
        lambda record: record["moves"][0].update(outcome="late"),
        lambda record: record["moves"].pop(1),
        lambda record: record["deck"].reverse(),
    ],
)
def test_a_false_record_does_not_replay(tamper):
    record = json.loads(json.dumps(play_at_random("classic", 1).record))
    tamper(record)
    with pytest.raises(ReplayError, match="Move"):
        list(replay(record))


def test_classic_games_end_as_often_as_in_warnes_simulation():
    games, generator = 3000, random.Random(2011)
    left, never_stuck = Counter(), 0
    for _ in range(games):
        table = Table(players=1, deck=generator.sample(CLASSIC, 81))
        rules, largest = table.game.setup.rules, 0
        while not table.game.state.is_over:
            cards = face_up(table.game.board.table)
            largest = max(largest, len(cards))
            table.claim(0, generator.choice(list(find_sets(rules, cards))))
        left[len(face_up(table.cards))] += 1
        never_stuck += max(largest, len(face_up(table.cards))) == 12

    def near(chance):
        return pytest.approx(chance * games, abs=3 * (games * chance * (1 - chance)) ** 0.5)

    known = KNOWN["classic_games_taking_a_uniformly_random_set"]
    assert never_stuck == near(known["never_need_extra_cards"])
    for count, chance in known["end_with_cards_left"].items():
        assert left[int(count)] == near(chance)
