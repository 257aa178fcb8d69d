"""Columns that are stored in less room give back all that was put in."""

from pathlib import Path

import pytest
from django.db.transaction import atomic

from games.models import Game, Move
from tests.support.server import tercet


@pytest.mark.django_db
def test_games_are_found_by_any_key_of_their_rules_or_state(api):
    game = api("ada").deal()
    assert Game.objects.get(rules__table=12, state__status="playing").id == game


@pytest.mark.django_db
def test_a_moves_fields_are_read_and_searched_as_json(api):
    (ada := api("ada")).take_sets(ada.deal())
    claims = Move.objects.filter(type="claim")
    [first, *_] = claims.earliest("seq").fields["cards"]
    assert Move.objects.filter(fields__cards__0=first).count() == 1


@pytest.mark.django_db
def test_whatever_is_stored_can_be_read_again(api):
    games = Game.objects.filter(id=api("ada").deal())
    odd = {"numbers": [10**30, -(2**63) - 1, 1e308, 5e-324], "text": 'א😀"\\'}
    games.update(state=odd)
    for unreadable in (float("nan"), "\ud800"):
        with pytest.raises(ValueError, match=r"not JSON compliant|surrogates"), atomic():
            games.update(state=[unreadable])
    assert games.get().state == odd


@pytest.mark.processes
def test_postgresql_keeps_a_game_whole_through_the_migrations(migrated_database, tmp_path):
    script = Path(__file__).with_name("migrating_on_postgresql.py").read_text()
    done = tercet(tmp_path, "shell", "-v0", "-c", script, DATABASE_URL=migrated_database())
    assert (done.stdout, done.returncode) == ("Whole.\n", 0), done.stderr
