"""What the site may do at a lesson's table, and what its players may not."""

import json
import random

import pytest
from msgspec.structs import replace

from games.rules import commands
from games.rules.dealing import make_deck
from games.rules.handicap_offer import rests_from_searches
from games.rules.record import ReplayError
from games.rules.verify import verify
from tests.support.table import BUILT_IN, Table, rules_of


def lesson_table(slug="classic", **options):
    table = Table(slug, deck=make_deck(rules_of(slug), random.Random(2)), **options)
    table.game.setup = replace(table.game.setup, lesson=True)
    return table


@pytest.mark.parametrize("slug", [each for each in BUILT_IN if rules_of(each).max_players > 2])
def test_a_latecomer_is_admitted_in_a_pause_and_a_stopped_game_verifies(slug):
    table = lesson_table(slug)
    table.wait(2)
    assert table.take_a_set(0).outcome == "ok"
    table.apply_as_site(commands.Hold())
    table.wait(40)
    assert table.apply(2, commands.Admit()).outcome == "ok"
    assert table.apply(2, commands.Admit()).code == "already_seated"
    table.apply_as_site(commands.Release())
    # Long enough for the turn to come round to them, where there are turns.
    table.wait(100)
    table.apply_as_site(commands.Hold())
    table.wait(5)
    table.apply_as_site(commands.Stop())

    assert (table.status, table.view["ending"]) == ("finished", "stopped")
    assert table.column("sets") == [1, 0, 0]
    assert table.column("resigned") == [False] * 3
    verify(json.loads(json.dumps(table.record)))


def test_pupils_neither_pause_nor_resign_nor_send_the_sites_commands():
    table = lesson_table()
    assert not table.view["may_pause"]
    assert {table.send(0, kind).code for kind in ("pause", "resign")} == {"teacher_only"}
    assert {table.send(2, kind).code for kind in ("stop", "admit")} == {"unknown_command"}
    table.apply_as_site(commands.Hold())
    assert table.send(0, "resume").code == "held"
    assert table.apply(0, commands.Withdraw()).outcome == "ok"


def test_a_rated_record_cannot_claim_to_have_been_stopped():
    table = Table(rated=True)
    table.wait(5)
    table.apply_as_site(commands.Stop())
    with pytest.raises(ReplayError, match="lesson"):
        verify(json.loads(json.dumps(table.record)))


def test_rests_for_players_who_have_not_met():
    assert rests_from_searches({1: 3, 2: 12, 3: 8}) == {1: 11, 2: 0, 3: 5}
    assert rests_from_searches({1: 10, 2: 14}) == {}
