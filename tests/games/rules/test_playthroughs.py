"""Whole games. Every built-in ruleset is enrolled by being in `seeds/`."""

import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.matching import find_sets
from games.rules.record import ReplayError, replay
from games.rules.verify import verify
from tests.support.cards import CLASSIC, KNOWN, face_up
from tests.support.kinds import long
from tests.support.playthroughs import STORED, play_at_random
from tests.support.table import BUILT_IN, Table, rules_of


def assert_replays(table):
    *_, last = replay(json.loads(json.dumps(table.record)))
    assert last.game.board == table.game.board
    assert last.state == table.game.state


@pytest.mark.parametrize("slug", BUILT_IN)
def test_the_stored_playthrough_still_replays(slug):
    path = STORED / f"{slug}.json"
    assert path.exists(), "Store one with: python -m tests.support.playthroughs"
    record = json.loads(path.read_text())
    assert rules_of(slug).to_keys() == record["rules"], "A built-in ruleset keeps its meaning."
    *_, last = replay(record)
    assert last.state.status == record["status"]
    results = [(player["score"], player["rank"]) for player in record["players"]]
    assert [(player.score, player.rank) for player in last.state.players] == results


@pytest.mark.parametrize("slug", BUILT_IN)
@pytest.mark.parametrize("seed", [1, *map(long, range(2, 6))])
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
            "hints": st.booleans(),
            "late_join": st.booleans(),
            "shuffle": st.booleans(),
            "cooperative": st.booleans(),
            "chain": st.integers(0, 1),
            "purity": st.sampled_from(["any", "pure", "impure"]),
            "pack_size": st.integers(27, 81),
        },
    ),
)
def test_so_it_is_under_any_house_rules(seed, keys):
    assert_replays(play_at_random("classic", seed, **keys))


@pytest.mark.parametrize(
    "slug", [long(slug) for slug in BUILT_IN if not rules_of(slug).takes_turns]
)
def test_so_it_is_for_a_team_with_shuffles_or_more_tables(slug):
    rules = rules_of(slug)
    keys = {"cooperative": True, "max_players": 4}
    if rules.play == "puzzle":
        keys |= {"tables": 3, "hints": True}
    elif not rules.face_down:
        keys |= {"shuffle": True, "late_join": True}
    table = play_at_random(slug, 7, **keys)
    assert_replays(table)
    verify(json.loads(json.dumps(table.record)))


@pytest.mark.parametrize(
    ("tamper", "move", "reason"),
    [
        (
            lambda record: record["moves"][0].update(outcome="late"),
            1,
            "Its outcome is “late”, but the replay gives “ok”.",
        ),
        (
            lambda record: record["moves"].pop(1),
            2,
            "Its number is “3”, but the replay gives “2”.",
        ),
        (
            lambda record: record["deck"].reverse(),
            1,
            "The rules refuse it. “1220” is not on the table.",
        ),
    ],
)
def test_a_false_record_does_not_replay(tamper, move, reason):
    record = json.loads(json.dumps(play_at_random("classic", 1).record))
    tamper(record)
    with pytest.raises(ReplayError, match=reason) as raised:
        list(replay(record))
    assert raised.value.move == move


@pytest.mark.long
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
