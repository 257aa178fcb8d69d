"""Seeded games between bots, on the rules alone."""

import random
import statistics
from collections import defaultdict
from math import comb

import pytest

from games.bots import playing
from games.bots.levels import LEVELS
from games.rules import commands, engine
from games.rules.dealing import make_deck
from games.rules.patterns import differing
from games.rules.record import Move, make_record
from games.rules.state import Mind, Person
from games.rules.verify import verify
from tests.support.cards import first_non_set
from tests.support.table import BUILT_IN, Table, rules_of


def play(slug, levels, seed, **keys):
    """Every step, the deal first. The clock's limit stands in for a person who keeps it alive."""
    chance, keys = random.Random(seed), {"time_limit": 50_000} | keys
    table = Table(
        slug,
        players=len(levels),
        deck=make_deck(rules_of(slug, **keys), chance),
        start=False,
        **keys,
    )
    table.game.people = [Person(seat, "bot", "bot") for seat in range(len(levels))]
    for player, level in zip(table.game.state.players, levels, strict=True):
        player.mind = Mind(level)
    steps = [engine.apply(table.game, commands.Start(), table.now, table.game.people[0])]
    while timer := engine.next_timer(game := steps[-1].game):
        playing.react(steps[-1], chance)
        now = min(timer.at, playing.next_move_at(game) or timer.at)
        steps.append(next(engine.run_clock(game, now), None) or playing.move_if_due(game, now))
    return steps


def sets_taken(steps):
    return steps[-1].game.board.sets_won()


@pytest.mark.parametrize("level", [2, 3, 4])
@pytest.mark.long
def test_each_level_beats_the_one_below_four_times_in_five(level):
    ends = [play("classic", [level - 1, level], seed)[-1].state.players for seed in range(60)]
    assert sum(stronger.score > weaker.score for weaker, stronger in ends) >= 48


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.long
def test_a_bot_keeps_its_pace_varies_and_is_slower_on_harder_sets(level):
    games = [play("classic", [level], seed) for seed in range(25)]
    by_differences = defaultdict(list)
    for found in (found for steps in games for found in sets_taken(steps)):
        by_differences[len(differing(found.cards))].append(found.took_ms / 1000)
    times = [seconds for each in by_differences.values() for seconds in each]
    assert statistics.mean(times) == pytest.approx({1: 30, 2: 14, 3: 7, 4: 3}[level], rel=0.2)
    assert statistics.stdev(times) > statistics.mean(times) / 3
    assert statistics.mean(by_differences[4]) > 1.3 * statistics.mean(by_differences[1])
    assert any(steps[-1].state.players[0].wrong for steps in games) == (level < 4)


@pytest.mark.parametrize("levels", [[1, 1], [2, 4, 3]])
@pytest.mark.parametrize("slug", BUILT_IN)
def test_bots_finish_every_ruleset_and_their_games_verify(slug, levels):
    steps = play(slug, levels[: rules_of(slug).max_players], seed=1)
    assert steps[-1].state.ending in ("played_out", "target", "announced")
    assert all(map(engine.is_move, steps[1:])), "a plan was refused"
    verify(make_record(steps[-1].game, map(Move.of, steps[1:]), steps[-1].now))


def test_in_consetration_a_better_memory_takes_fewer_turns():
    def misses(level):
        return sum(
            play("consetration-solo", [level], seed)[-1].state.players[0].wrong for seed in range(8)
        )

    assert misses(4) < misses(3) < misses(2) < misses(1)


@pytest.mark.long
def test_a_consetration_bot_with_no_memory_does_no_better_than_chance(monkeypatch):
    monkeypatch.setitem(LEVELS, 4, LEVELS[4]._replace(learns=0))
    won = expected = 0
    for seed in range(12):
        for step in play("consetration-wild", [4, 4], seed, time_limit=2500)[1:]:
            if step.command.type == "flip" and len(step.before.board.up) == 2:
                left = sum(map(bool, step.before.board.view(step.before)["table"]))
                expected += len(list(step.before.board.open_sets(step.before))) / comb(left, 3)
                won += step.verdict.outcome == "ok"
    assert expected > 50
    assert abs(won - expected) < 3 * expected**0.5


@pytest.mark.parametrize("slug", [slug for slug in BUILT_IN if rules_of(slug).face_down])
def test_with_the_cards_face_down_a_bot_knows_only_what_it_turned_up_itself(slug):
    shown = defaultdict(set)
    for step in play(slug, [4, 3], seed=2, target=4)[1:]:
        shown[step.seat].update(step.shown)
        for seat, player in enumerate(step.state.players if not step.state.is_over else ()):
            assert set(player.mind.seen.values()) <= shown[seat]
            assert all(step.game.board.table[at] == card for at, card in player.mind.seen.items())
    assert sum(player.sets for player in step.state.players) >= 4


@pytest.mark.parametrize(
    ("slug", "keys"),
    [
        ("classic", {"extra_cards": "agreed", "table": 9}),
        ("classic", {"extra_cards": "paid", "table": 9}),
        ("ultra", {}),
        ("quads", {}),
        ("ghost", {}),
    ],
)
@pytest.mark.long
def test_bots_play_other_rules_face_down(slug, keys):
    steps = play(slug, [3, 4], seed=1, face_down=True, **keys)
    assert steps[-1].state.ending == "played_out"
    assert all(map(engine.is_move, steps[1:])), "a plan was refused"


def test_somebody_elses_wrong_claims_do_not_hold_a_bot_up():
    table, chance = Table("classic", players=2), random.Random(0)
    table.game.state.players[1].mind = Mind(4)
    game = table.game
    for now in range(table.now, table.now + 30_000, 500):
        claim = commands.Claim(tuple(first_non_set(game.board.view(game)["table"])))
        step = playing.move_if_due(game, now) or engine.apply(game, claim, now, game.people[0])
        playing.react(step, chance)
        game = step.game
    assert game.state.players[1].sets >= 5


@pytest.mark.parametrize("seed", range(6))
def test_a_memory_bot_does_not_flip_when_too_few_cards_are_left(seed):
    steps = play("consetration-wild", [3, 4], seed, match="ultra", set_size=4)
    assert all(map(engine.is_move, steps[1:]))
