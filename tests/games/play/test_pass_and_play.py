import pytest

from games.rules.record import replay
from tests.support.table import rules_of

IN_ORDER = list(rules_of("consetration").cards)


@pytest.fixture
def tablet(api):
    return api("tablet")


def family_game(tablet):
    return tablet.deal(
        ruleset="consetration", deck=IN_ORDER, local_players=["Mum", " Kit  Jr "], rated=True
    )


def test_one_device_moves_for_every_seat_and_the_record_replays(tablet):
    game = family_game(tablet)
    assert tablet.send(game, "flip", slot=0, seat=1)["code"] == "not_your_turn"
    assert (
        tablet.send(game, "announce")["code"]
        == tablet.send(game, "announce", seat=2)["code"]
        == "bad_seat"
    )
    assert tablet.send(game, "announce", seat=0)["outcome"] == "wrong"
    tablet.send(game, "end_turn", seat=0)
    for slot in range(27):
        assert tablet.send(game, "flip", slot=slot, seat=1)["outcome"] == "ok"
    record = tablet.record(game)
    players = [(p["name"], p["kind"], p["user_id"], p["score"]) for p in record["players"]]
    assert players == [("Mum", "local", None, 0), ("Kit Jr", "local", None, 27)]
    assert not record["rated"]
    *_, last = replay(record)
    assert [player.score for player in last.state.players] == [0, 27]

    again = tablet.post(f"games/{game}/again/").json()
    assert ([p["name"] for p in again["players"]], bool(again["starts_at"])) == (
        ["Kit Jr", "Mum"],
        True,
    )
    assert [each["id"] for each in tablet.get("games/").json()["results"]] == [game]


def test_nobody_else_moves_or_joins(tablet, api):
    eve = api("eve")
    assert eve.send(family_game(tablet), "flip", slot=0, seat=0)["code"] == "not_a_player"
    room = tablet.open("consetration", local_players=["a", "b"])
    assert eve.send(room, "join")["code"] == "seats_reserved"


def test_the_keeper_changes_the_rules_within_memory_games_and_can_close_the_room(tablet):
    room = tablet.open("consetration", local_players=["a", "b"])
    path = f"games/{room}/"
    assert tablet.request("PATCH", path, {"ruleset": "classic"}).json()["code"] == "needs_turns"
    view = tablet.request("PATCH", path, {"ruleset": "consetration-wild", "private": False}).json()
    assert (view["keeper_id"], view["private"]) == (tablet.id, True)
    assert tablet.send(room, "remove", seat=1)["outcome"] == "refused"
    tablet.send(room, "leave")
    assert tablet.view(room)["status"] == "abandoned"


@pytest.mark.parametrize(
    ("ruleset", "names", "words"),
    [
        ("consetration", ["Mum"], "at least 2"),
        ("consetration", ["Sam", "sam"], "same name"),
        ("consetration", ["Mum", "x" * 31], "30 characters"),
        ("consetration", ["Mum", "a\tb\x07"], "control characters"),
        ("consetration-solo", ["a", "b"], "1 player"),
        ("classic", ["a", "b"], "with turns"),
    ],
)
def test_names_that_cannot_play_are_refused(tablet, ruleset, names, words):
    answer = tablet.post("games/", {"ruleset": ruleset, "local_players": names}).json()
    assert words in answer["fields"]["local_players"][0]
