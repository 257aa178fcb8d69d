"""A game gives away neither a private ruleset's slug nor a private room's id."""

import json
from pathlib import Path

import jsonschema
import pytest

from games.play import store
from games.play.messages import update_text
from games.rules.verify import verify
from tests.support.inprocess import browser

SCHEMA = json.loads((Path(__file__).parents[2] / "docs" / "record.schema.json").read_text())


@pytest.fixture
def ada(api):
    return api("ada")


@pytest.fixture
def bob(api):
    return api("bob")


@pytest.fixture
def slug(ada):
    return ada.post("rulesets/", {"name": "Club", "rules": {"table": 15}}).json()["slug"]


def finished(host, *others, **fields):
    game = host.deal(*others, deck=None, **fields)
    host.take_sets(game)
    host.send(game, "resign")
    return game


def places_that_show(secret, client, games):
    """Where a client can read it. The first of the games is over."""
    over = games[0]
    paths = [
        *("/", "/lobby/", "/users/ada/", "/users/ada/games/", "/users/bob/", "/users/bob/games/"),
        *(f"/games/{over}/{page}/" for page in ("summary", "replay", "review", "rules")),
        *(f"{root}/games/{game}/" for game in games for root in ("", "/api/v1")),
        *(f"/api/v1/{path}" for path in ("lobby/", "games/", f"games/{over}/record/")),
        *(f"/api/v1/games/export/?format={kind}" for kind in ("ndjson", "csv")),
        *(f"/api/v1/users/{name}/{part}" for name in ("ada", "bob") for part in ("", "results/")),
    ]
    answers = {path: client.get(path) for path in paths}
    assert [path for path, answer in answers.items() if answer.status_code != 200] == []
    texts = {path: answer.getvalue().decode() for path, answer in answers.items()}
    texts |= {f"socket {game}": update_text(store.load(game), insider=True) for game in games}
    return [place for place, text in texts.items() if secret in text]


def test_a_stranger_finds_a_private_rulesets_slug_nowhere(ada, bob, slug, client):
    games = [finished(ada, bob, ruleset=slug), ada.deal(ruleset=slug, deck=None), ada.open(slug)]
    assert places_that_show(slug, client, games) == []
    assert places_that_show(slug, browser("eve"), games) == []


def test_the_slug_shows_for_as_long_as_the_ruleset_is_public(ada, slug, api):
    game = finished(ada, ruleset=slug)
    for public in (True, False):
        ada.request("PATCH", f"rulesets/{slug}/", {"public": public})
        shown = {api().view(game)["ruleset"], api().record(game)["ruleset"]}
        assert (len(shown), slug in shown) == (1, public)


def test_a_strangers_records_verify_fit_the_schema_and_can_be_grouped(ada, slug, api):
    other = ada.post("rulesets/", {"name": "Club", "rules": {}}).json()["slug"]
    records = [api().record(finished(ada, ruleset=each)) for each in (slug, slug, other)]
    for record in records:
        verify(record)
        jsonschema.validate(record, SCHEMA)
    first, second, third = (record["ruleset"] for record in records)
    assert first == second != third
    assert api().get(f"rulesets/{first}/").status_code == 404


def test_its_players_and_its_owner_know_the_slug_and_play_again(ada, bob, slug):
    game = finished(bob, ruleset=slug)
    for each in (ada, bob):
        assert each.view(game)["ruleset"] == each.record(game)["ruleset"] == slug
    assert bob.post(f"games/{game}/again/").json()["ruleset"] == slug
    assert "15 of the 81 cards" in browser("bob").get(f"/games/{game}/rules/").text


def test_a_host_can_send_back_the_alias_to_change_house_rules(ada, slug, api):
    game = ada.open(slug)
    changes = {"ruleset": api().view(game)["ruleset"], "rules": {"hints": True}}
    rules = ada.request("PATCH", f"games/{game}/", changes).json()["rules"]
    assert (rules["table"], rules["hints"]) == (15, True)


def test_a_public_game_leads_only_its_players_to_a_room_made_private(ada, bob, api, client):
    game = finished(ada, bob)
    room = ada.post(f"games/{game}/again/").json()["id"]
    assert api().view(game)["next_game"] == room
    ada.request("PATCH", f"games/{room}/", {"private": True})
    assert places_that_show(room, client, [game]) == []
    assert places_that_show(room, browser("eve"), [game]) == []
    assert bob.view(game)["next_game"] == bob.post(f"games/{game}/again/").json()["id"] == room


def test_a_player_who_dropped_out_is_not_led_to_a_later_private_room(ada, bob, api):
    first = finished(ada, bob)
    second = bob.post(f"games/{first}/again/").json()["id"]
    api("cy").send(second, "join")
    bob.send(second, "start")
    bob.send(second, "resign")
    room = bob.post(f"games/{second}/again/").json()["id"]
    assert ada.get(f"games/{first}/sitting/").json()["room"] == room
    bob.request("PATCH", f"games/{room}/", {"private": True})

    assert ada.get(f"games/{first}/sitting/").json()["room"] is None
    own = ada.post(f"games/{first}/again/").json()
    assert (own["id"] != room, [each["name"] for each in own["players"]]) == (True, ["ada"])
    assert api("cy").post(f"games/{second}/again/").json()["id"] == room


def test_a_room_that_closed_does_not_hide_the_private_one_after_it(ada, bob):
    game = finished(ada, bob)
    bob.send(bob.post(f"games/{game}/again/").json()["id"], "leave")
    room = bob.post(f"games/{game}/again/").json()["id"]
    bob.request("PATCH", f"games/{room}/", {"private": True})
    assert ada.post(f"games/{game}/again/").json()["id"] == room


def test_whoever_has_a_private_games_link_can_follow_to_the_next(ada, bob, api):
    game = finished(ada, bob, private=True)
    room = ada.post(f"games/{game}/again/").json()["id"]
    assert api().view(game)["next_game"] == room
