import re

import pytest

from games.rules.record import replay
from tests.support.cards import A_SET, CLASSIC, NOT_A_SET
from tests.support.clients import command


@pytest.fixture
def ada(api):
    return api("ada")


@pytest.fixture
def bob(api):
    return api("bob")


def test_the_caller_sits_as_host(ada):
    response = ada.post("games/", {"ruleset": "classic"})
    view = response.json()
    assert response.status_code == 201
    assert (view["ruleset"], view["status"], view["host"], view["table"]) == (
        "classic",
        "waiting",
        0,
        [],
    )
    expected = {
        "seat": 0,
        "user_id": ada.id,
        "name": "ada",
        "kind": "user",
        "score": 0,
        "rank": None,
    }
    assert view["players"][0].items() >= expected.items()


def test_a_given_deck_comes_first_and_the_rest_is_shuffled(ada, api):
    tables = [api().view(ada.deal(deck=A_SET))["table"] for _ in range(2)]
    assert tables[0][:3] == tables[1][:3] == A_SET
    assert tables[0] != tables[1]


def test_neither_view_nor_page_holds_a_card_of_the_deck(ada, client):
    game = ada.deal(deck=None)
    table = ada.view(game)["table"]
    for text in (ada.get(f"games/{game}/").content, client.get(f"/games/{game}/").content):
        assert set(re.findall(r'(?<!code=)"(\d{4})"[,\]]', text.decode())) == set(table)
    assert ada.get(f"games/{game}/record/").status_code == 409


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "ruleset"),
        ({"ruleset": "chess"}, "ruleset"),
        ({"ruleset": ["classic"]}, "ruleset"),
        ({"ruleset": "cla\x00ssic"}, "ruleset"),
        ({"ruleset": "classic", "privat": True}, "privat"),
        ({"ruleset": "classic", "private": "maybe"}, "private"),
        ({"ruleset": "classic", "rules": []}, "rules"),
        ({"ruleset": "classic", "rules": {"penalty": "high"}}, "penalty"),
        ({"ruleset": "classic", "deck": "0000"}, "deck"),
        ({"ruleset": "classic", "deck": [None]}, "deck"),
        ({"ruleset": "classic", "deck": ["0000", "0000"]}, "deck"),
        ({"ruleset": "classic", "deck": ["9999"]}, "deck"),
    ],
)
def test_a_bad_game_is_refused_by_field(ada, body, field):
    response = ada.post("games/", body)
    assert response.status_code == 400
    assert (response.json()["code"], list(response.json()["fields"])) == ("invalid", [field])


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"", 400),
        (b"[]", 400),
        (b"null", 400),
        (b"\xff\xfe", 400),
        (b'{"id": "\\ud800", "type": "resign"}', 400),
        (b'{"id": "a", "type": "start", "countdown": NaN}', 400),
        (b"[" * 30_000, 400),
        (b'{"id": "a", "type": "claim", "cards": ' + b"[" * 900 + b"]" * 900 + b"}", 400),
        (b" " * 70_000, 413),
        ({"type": "resign"}, 400),
        ({"id": 7, "type": "resign"}, 400),
        ({"id": "x" * 65, "type": "resign"}, 400),
        ({"id": "a\x00", "type": "resign"}, 400),
        ({"id": "a"}, 400),
        ({"id": "a", "type": ["resign"]}, 400),
    ],
    ids=lambda value: repr(value)[:30],
)
@pytest.mark.long
def test_a_body_that_is_no_command_is_an_error(ada, body, status):
    game = ada.deal()
    before = ada.view(game)
    response = ada.post(f"games/{game}/commands/", body)
    assert response.status_code == status
    assert response.json().keys() >= {"code", "detail"}
    assert ada.view(game) == before


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"type": "dance"}, "unknown_command"),
        ({"type": "claim"}, "bad_command"),
        ({"type": "claim", "cards": "0000"}, "bad_command"),
        ({"type": "claim", "cards": [0, 1, 2]}, "bad_command"),
        ({"type": "claim", "cards": A_SET, "seen": "now"}, "bad_command"),
        ({"type": "claim", "cards": ["0000", "0001", "\x00"]}, "not_on_table"),
        ({"type": "start", "countdown": -1}, "bad_command"),
        ({"type": "start", "countdown": 10**400}, "bad_command"),
        ({"type": "start", "countdown": 10**30}, "bad_command"),
    ],
)
@pytest.mark.long
def test_a_bad_command_is_refused_with_a_code(ada, fields, code):
    game = ada.deal()
    before = ada.view(game)
    result = ada.post(f"games/{game}/commands/", {"id": "1", **fields}).json()
    assert (result["outcome"], result["code"], result["seq"]) == ("refused", code, before["seq"])
    assert ada.view(game) == before


@pytest.mark.parametrize("path", ["games/AAAAAAAA/", "games/AAAAAAAA/record/", "games/%00/", "x/"])
def test_what_is_not_there_is_a_404_in_json(ada, path):
    response = ada.get(path)
    assert (response.status_code, response.json()["code"]) == (404, "not_found")


def test_a_command_for_no_game_is_a_404(ada):
    assert ada.post("games/AAAAAAAA/commands/", command("join")).status_code == 404


def test_playing_needs_a_sign_in_and_the_scope(ada, api):
    path = f"games/{ada.open()}/commands/"
    assert api().post(path, command("join")).status_code == 401
    assert api().post("games/", {"ruleset": "classic"}).status_code == 401
    assert api("bob", ["read"]).post(path, command("join")).json()["code"] == "missing_scope"


def test_a_game_is_rated_only_under_its_own_rules_and_with_the_scope(ada, api):
    assert ada.view(ada.open(rated=True))["rated"]
    assert not ada.view(ada.open(rated=True, deck=A_SET))["rated"]
    assert not ada.view(ada.open(rated=True, rules={"penalty": 0}))["rated"]
    own = ada.post("rulesets/", {"name": "Easy", "rules": {"hints": True}}).json()["slug"]
    assert not ada.view(ada.open(own, rated=True))["rated"]
    casual = api("bob", ["play"])
    assert casual.post("games/", {"ruleset": "classic", "rated": True}).status_code == 403
    assert casual.send(ada.open(rated=True), "join")["code"] == "missing_scope"


@pytest.mark.long
def test_the_record_is_complete_and_replays(ada, bob, api, clock):
    game = ada.deal(bob, rules={"penalty": 2})
    clock.shift(5.21)
    bob.claim(game, NOT_A_SET)
    ada.claim(game, A_SET)
    bob.claim(game, A_SET)
    ada.play_out(game)
    record = api().record(game)
    assert record["moves"][:2] == [
        {
            "number": 1,
            "at_ms": 5210,
            "seat": 1,
            "type": "claim",
            "cards": NOT_A_SET,
            "outcome": "wrong",
        },
        {"number": 2, "at_ms": 5210, "seat": 0, "type": "claim", "cards": A_SET, "outcome": "ok"},
    ]
    assert (record["format"], record["deck"], record["house_rules"]) == (1, CLASSIC, True)
    assert record["started_at"] == "2031-03-04T12:00:00.000Z"
    assert record["ended_at"] == record["published_at"] == "2031-03-04T12:00:05.210Z"
    *_, last = replay(record)
    results = [(player["score"], player["rank"]) for player in record["players"]]
    assert results == [(p.score, p.rank) for p in last.state.players] == [(27, 1), (-2, 2)]


def test_a_claim_after_the_time_limit_is_late_even_before_the_sweeper_has_come(ada, clock):
    game = ada.deal(rules={"time_limit": 10})
    clock.shift(11)
    assert ada.claim(game, A_SET)["outcome"] == "late"
    assert [(m["type"], m["at_ms"]) for m in ada.record(game)["moves"]] == [("time_up", 10_000)]
    assert ada.record(game)["published_at"] == "2031-03-04T12:00:11.000Z"


def test_the_host_changes_the_rules_until_the_start(ada, bob):
    game = ada.open()
    bob.send(game, "join")
    path = f"games/{game}/"
    assert bob.request("PATCH", path, {"private": True}).status_code == 403
    assert ada.request("PATCH", path, {"ruleset": "solitaire"}).json()["code"] == "game_full"
    assert "table" in ada.request("PATCH", path, {"rules": {"table": 2}}).json()["fields"]
    ada.request("PATCH", path, {"ruleset": "sprint", "rules": {"table": 15}})
    view = ada.request("PATCH", path, {"private": True}).json()
    assert (view["ruleset"], view["private"], view["house_rules"]) == ("sprint", True, True)
    ada.send(game, "start")
    assert len(ada.view(game)["table"]) >= 15
    assert ada.request("PATCH", path, {"private": False}).status_code == 409


class TestPlayingAgain:
    def test_everybody_meets_in_one_room_with_the_same_rules(self, ada, bob, api):
        game = ada.deal(bob, rules={"penalty": 0}, private=True)
        assert ada.post(f"games/{game}/again/").status_code == 409
        ada.send(game, "resign")
        assert api("eve").post(f"games/{game}/again/").status_code == 403
        opened = bob.post(f"games/{game}/again/").json()
        joined = ada.post(f"games/{game}/again/").json()
        assert ada.view(game)["next_game"] == opened["id"] == joined["id"]
        assert [player["name"] for player in joined["players"]] == ["bob", "ada"]
        assert (joined["rules"]["penalty"], joined["private"]) == (0, True)
        bob.send(joined["id"], "start")
        assert bob.view(joined["id"])["table"] != CLASSIC[:12]

    def test_a_room_that_has_closed_is_followed_by_another(self, ada, bob):
        game = ada.deal(bob)
        ada.send(game, "resign")
        closed = bob.post(f"games/{game}/again/").json()["id"]
        bob.send(closed, "leave")
        assert ada.post(f"games/{game}/again/").json()["status"] == "waiting"

    def test_who_comes_after_the_deal_is_told(self, ada, bob):
        game = ada.deal(bob)
        ada.send(game, "resign")
        bob.send(bob.post(f"games/{game}/again/").json()["id"], "start")
        assert ada.post(f"games/{game}/again/").json()["code"] == "already_started"

    def test_a_game_of_one_starts_by_itself(self, ada):
        game = ada.deal()
        ada.send(game, "resign")
        assert ada.post(f"games/{game}/again/").json()["starts_at"]
