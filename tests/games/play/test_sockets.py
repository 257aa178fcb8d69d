import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.cards import A_SET, CLASSIC, NOT_A_SET, first_set
from tests.support.clients import Caller, Socket, command
from tests.support.services import wait_until


def refusal(socket):
    with pytest.raises(InvalidStatus) as raised, socket:
        pass
    response = raised.value.response
    return response.status_code, json.loads(bytes(response.body))["code"]


def browser_with_a_room(server):
    """A guest's cookie, as a header, and the room that they host."""
    guest = server.browser_guest()
    return guest.headers["Cookie"], guest.open()


def test_players_and_a_spectator_follow_a_whole_game(server):
    ada, bob = server.guests(2)
    game = ada.open()
    with ada.socket(game) as host, bob.socket(game) as friend, server.nobody().socket(game) as fan:
        assert friend.send("join")["outcome"] == "ok"
        result = host.send("start")
        while (view := fan.update_at(result["seq"])["game"])["status"] == "playing":
            result = (host, friend)[view["seq"] % 2].send("claim", cards=first_set(view["table"]))
            assert result["outcome"] == "ok"
        assert host.update_at(view["seq"])["game"] == friend.update_at(view["seq"])["game"] == view
    assert view == ada.view(game)


def test_a_move_over_rest_reaches_the_sockets_with_its_events(server):
    ada = server.guest()
    game = ada.deal()
    with server.nobody().socket(game) as fan:
        ada.claim(game, A_SET)
        taken, dealt = fan.next("update")["events"]
    assert (taken["type"], taken["seat"], taken["cards"]) == ("set", 0, A_SET)
    assert (dealt["type"], dealt["cards"]) == ("dealt", CLASSIC[12:15])


def test_a_ping_brings_an_update_only_to_who_is_behind(server):
    ada = server.guest()
    with ada.socket(ada.deal()) as socket:
        seq = socket.first_view["seq"]
        for ping in (seq, seq - 1, seq):
            socket.write({"type": "ping", "seq": ping})
        kinds = [socket.next("pong", "update")["type"] for _ in range(4)]
    assert kinds == ["pong", "pong", "update", "pong"]


BAD_FRAMES = [
    ("{", "bad_json"),
    ("", "bad_json"),
    (b"\xff\x00", "bad_json"),
    ("[" * 8000, "bad_json"),
    ('{"id": "\\ud800", "type": "resign"}', "bad_json"),
    ("[]", "bad_command"),
    ("7", "bad_command"),
    ({"type": "resign"}, "bad_command"),
    ({"id": "a\x00", "type": "resign"}, "bad_command"),
    ({"id": "1", "type": {}}, "bad_command"),
    ({"type": "ping", "seq": "x"}, "bad_command"),
    ({"id": "1", "type": "resign", "padding": "x" * 8200}, "too_large"),
    (
        json.dumps({"id": "1", "type": "resign", "padding": "é" * 4200}, ensure_ascii=False),
        "too_large",
    ),
    ("x" * 500_000, "too_large"),
]
BAD_COMMANDS = [
    ({"type": "dance"}, "unknown_command"),
    ({"type": "claim", "cards": 3}, "bad_command"),
    ({"type": "claim", "cards": ["2222", "1111", "\x00"]}, "not_on_table"),
]


def test_bad_input_is_answered_and_changes_nothing(server):
    ada, bob = server.guests(2)
    game = ada.deal(bob)
    with ada.socket(game) as socket, bob.socket(game) as other:
        for frame, code in BAD_FRAMES:
            socket.write(frame)
            assert socket.next("error")["code"] == code, repr(frame)[:40]
        for fields, code in BAD_COMMANDS:
            socket.write({"id": "1", **fields})
            assert socket.next("result").items() >= {"outcome": "refused", "code": code}.items()
        assert ada.view(game) == socket.first_view
        assert socket.send("claim", cards=A_SET)["outcome"] == "ok"
        assert other.next("update")["game"]["seq"] == socket.first_view["seq"] + 1


def test_spectators_cannot_play(server):
    ada, eve = server.guests(2)
    game = ada.deal()
    for spectator, code in [(eve, "not_a_player"), (server.nobody(), "not_authenticated")]:
        with spectator.socket(game) as socket:
            assert socket.send("claim", cards=A_SET)["code"] == code
    assert ada.view(game)["table"] == CLASSIC[:12]


def test_a_cookie_counts_only_from_the_sites_own_origin(server):
    cookie, game = browser_with_a_room(server)
    nobody = server.nobody()
    for origin in ("https://example.org", "http://127.0.0.1:1", "null"):
        assert refusal(nobody.socket(game, Cookie=cookie, Origin=origin)) == (403, "foreign_origin")
    assert refusal(nobody.socket(game, Cookie=cookie)) == (403, "foreign_origin")
    with nobody.socket(game, Cookie=cookie, Origin=server.url) as socket:
        assert socket.send("start")["outcome"] == "ok"


def test_a_handshake_that_cannot_work_says_why(server):
    ada = server.guest()
    assert refusal(ada.socket("AAAAAAAA")) == refusal(ada.socket("no/such")) == (404, "not_found")
    assert refusal(Caller(server.http, "tct_wrong").socket(ada.open())) == (401, "bad_token")


@pytest.mark.parametrize("pings", [0, 5])
def test_a_closed_browser_shows_as_away_in_the_room(server, pings):
    cookie, game = browser_with_a_room(server)
    with server.nobody().socket(game) as fan:
        with server.nobody().socket(game, Cookie=cookie, Origin=server.url) as socket:
            # It closes before the answers can be sent.
            for _ in range(pings):
                socket.write({"type": "ping", "seq": 0})
        assert fan.next("update")["game"]["players"][0]["away"]


def test_the_sweeper_deals_times_a_call_out_and_ends_the_game(server):
    ada, bob = server.guests(2)
    game = ada.open("tabletop", rules={"call_seconds": 1, "time_limit": 4})
    bob.send(game, "join")
    with ada.socket(game) as socket:
        socket.send("start", countdown=0.3)
        socket.update_where(lambda view: view["status"] == "playing")
        bob.send(game, "call")
        socket.update_where(lambda view: view["status"] == "finished")
    moves = [(move["type"], move["seat"]) for move in ada.record(game)["moves"]]
    assert moves == [("call", 1), ("timeout", 1), ("time_up", None)]
    assert ada.scores(game) == [0, -1]


def test_a_flood_is_answered_and_disturbs_nobody(new_server):
    with new_server(TERCET_RATE_LIMITS="on") as server:
        ada, bob = server.guests(2)
        game = ada.deal(bob)
        with ada.socket(game) as flooder, bob.socket(game) as other:
            for _ in range(400):
                flooder.write(command("claim", cards=NOT_A_SET[:2]))
            assert other.send("claim", cards=A_SET)["outcome"] == "ok"
            codes = {flooder.next("result")["code"] for _ in range(400)}
        assert codes == {"bad_cards", "rate_limited"}
        assert ada.scores(game) == [0, 1]

        answers = (ada.post("games/", {"ruleset": "classic"}) for _ in range(200))
        refused = next(answer for answer in answers if answer.status_code != 201)
        assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
        assert 1 <= int(refused.headers["Retry-After"]) <= 60
        assert bob.open()


def test_a_revoked_token_loses_its_socket(server):
    ada = server.guest()
    with ada.socket(ada.open()) as socket:
        server.run("shell", "-c", f"Token.objects.filter(user={ada.id}).delete()")

        def is_turned_away():
            # With Redis, the news has already closed it.
            with suppress(ConnectionClosed):
                socket.write({"type": "ping"})
            return socket.next("pong", "error").get("code") == "not_authenticated"

        wait_until(is_turned_away, 30)
        with pytest.raises(ConnectionClosed):
            socket.send("start")


def test_the_lobby_checks_the_origin_too(server):
    url = server.url.replace("http", "ws") + "/ws/lobby/"
    assert refusal(Socket(url, {"Origin": "https://example.org"})) == (403, "foreign_origin")
