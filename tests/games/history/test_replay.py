import json

import pytest

from games.history.replay import frames
from games.play.sealing import seal
from tests.support.cards import matches
from tests.support.playthroughs import STORED
from tests.support.table import BUILT_IN, rules_of


@pytest.mark.parametrize("slug", BUILT_IN)
def test_every_ruleset_replays_with_the_sets_that_were_there(slug):
    record, rules = json.loads((STORED / f"{slug}.json").read_text()), rules_of(slug)
    state, count, checked = {}, 0, 0
    for frame in frames(record):
        state |= frame
        count += 1
        lying = {
            record["deck"][slot] if card == "?" else card
            for slot, card in enumerate(state["table"])
        }
        assert frame["text"]
        for cards in state["sets"][:3]:
            assert matches(rules, cards)
            assert set(cards) <= lying.union(state["last_set"] or ())
            checked += 1
    assert checked
    assert count == len(record["moves"]) + 1
    assert state["scores"] == [player["score"] for player in record["players"]]


def test_a_game_has_no_replay_until_it_is_over_and_unsealed(api, client):
    ada = api("ada")
    running, sealed, never_dealt = ada.deal(), ada.deal(), ada.open()
    seal(sealed)
    ada.send(sealed, "resign")
    ada.send(never_dealt, "leave")
    for game in (running, sealed, never_dealt):
        assert client.get(f"/games/{game}/replay/").url == f"/games/{game}/"
