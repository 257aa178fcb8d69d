"""No check runs the benchmarks, so a new kind of ruleset could break theirs unnoticed."""

import random

import pytest

from games.rules import engine
from games.rules.dealing import make_deck
from tests.benchmarks.rules import next_moves
from tests.support.table import BUILT_IN, Table, person, rules_of


@pytest.mark.parametrize("slug", BUILT_IN)
def test_the_player_of_the_rules_benchmark_takes_a_set(slug):
    generator, rules = random.Random(0), rules_of(slug)
    table = Table(slug, players=rules.min_players, deck=make_deck(rules, generator))
    for _ in range(3):
        table.send(0, "call")
        for command in next_moves(table, generator):
            table.game = engine.apply(table.game, command, table.now, person(0)).game
    assert sum(table.column("sets")) > 0
