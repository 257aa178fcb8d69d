"""Columns that are stored in less room give back all that was put in."""

import json
from pathlib import Path

import pytest
from django.db import connection

from games.models import Game, Move, Ruleset
from games.play import store
from games.rules.ruleset import Rules
from tests.support.server import tercet

# What a stored game leaves out. To change one of these would change games that are over.
PACK = {
    "number": ["one", "two", "three"],
    "color": ["red", "green", "purple"],
    "shading": ["solid", "shaded", "open"],
    "shape": ["oval", "diamond", "squiggle"],
}
DEFAULTS = {"pack": PACK, "pack_size": 81, "match": "standard", "set_size": 3, "purity": "any"}
DEFAULTS |= {"min_players": 1, "max_players": 100, "time_limit": None}
OF_EACH_PLAY = {
    "race": {"hints": False, "table": 12, "extra": 3, "extra_cards": "auto", "penalty": 1}
    | {"call_seconds": 0, "chain": 0, "target": None, "late_join": False},
    "puzzle": {"hints": False, "table": 12, "sets": 6, "wrong_seconds": 5},
    "memory": {"turn_seconds": 30, "show_seconds": 3, "fines": "off"},
}


def stored_rules():
    with connection.cursor() as cursor:
        cursor.execute("SELECT rules FROM games_game")
        return json.loads(cursor.fetchone()[0])


@pytest.mark.django_db
def test_rules_are_stored_without_their_defaults_and_read_whole(api):
    game = api("ada").deal(rules={"table": 15})
    assert stored_rules() == {"play": "race", "table": 15}
    assert list(Game.objects.filter(rules__table=15).values_list("rules__play")) == [("race",)]
    # In the last, `extra` is the default of other rules, but not of these.
    for rules in [*(each.rules for each in Ruleset.objects.all()), Rules(set_size=4, extra=3)]:
        Game.objects.update(rules=rules.to_keys())
        assert Game.objects.get().rules == rules.to_keys()
        assert Rules.from_keys(stored_rules()) == Rules.from_keys(rules.to_keys())
    assert store.load(game).setup.rules.extra == 3


@pytest.mark.parametrize("play", OF_EACH_PLAY)
def test_the_defaults_that_stored_games_rely_on_never_change(play):
    keys = Rules.from_keys({"play": play}).to_keys()
    assert keys == {"play": play} | DEFAULTS | OF_EACH_PLAY[play]


@pytest.mark.django_db
def test_a_moves_fields_are_read_and_searched_as_json(api):
    (ada := api("ada")).take_sets(ada.deal())
    claims = Move.objects.filter(type="claim")
    [first, *_] = claims.earliest("seq").fields["cards"]
    assert Move.objects.filter(fields__cards__0=first).count() == 1


@pytest.mark.processes
def test_postgresql_keeps_a_game_whole_through_the_migrations(migrated_database, tmp_path):
    script = Path(__file__).with_name("migrating_on_postgresql.py").read_text()
    done = tercet(tmp_path, "shell", "-v0", "-c", script, DATABASE_URL=migrated_database())
    assert (done.stdout, done.returncode) == ("Whole.\n", 0), done.stderr
