import json
import re

from tests.support.cards import A_SET, ANOTHER_SET, CLASSIC
from tests.support.clients import text_of


def cards_in(*things):
    return set(re.findall(r'(?<!code=\\)"([012]{4})\\?"', json.dumps(things)))


def seal(server, game, *viewers):
    users = f"User.objects.filter(pk__in={[viewer.id for viewer in viewers]})"
    server.run("shell", "-c", f"from games.play.sealing import seal; seal({game!r}, {users})")


def unseal(server, game):
    server.run("shell", "-c", f"from games.play.sealing import unseal; unseal({game!r})")


def test_outsiders_get_scores_only_until_the_seal_is_lifted(server):
    ada, judge, eve = server.guests(3)
    game = ada.open(deck=CLASSIC, rules={"target": 2})
    with eve.socket(game) as early:
        seal(server, game, judge)
        assert eve.send(game, "join")["code"] == "seats_reserved"
        ada.send(game, "start")
        with server.nobody().socket(game) as late, judge.socket(game) as named:
            assert late.first_view["table"] == ["?"] * 12
            assert named.first_view["table"] == ada.view(game)["table"] == CLASSIC[:12]
            ada.claim(game, A_SET)
            last = ada.claim(game, ANOTHER_SET)["seq"]
            assert named.update_at(last)["events"][0]["cards"] == ANOTHER_SET
            for outsider in (early, late):
                assert outsider.update_at(last)["game"]["players"][0]["score"] == 2
            page = text_of(server.http.get(f"/games/{game}/"))
            probe = eve.claim(game, A_SET)
            assert not cards_in(early.received, late.received, eve.view(game), page, probe)
            assert cards_in(named.received)
            assert ada.get(f"games/{game}/record/").status_code == 409
            assert game not in text_of(eve.get("games/"))

            unseal(server, game)
            late.write({"type": "ping", "seq": last})
            assert "?" not in late.update_at(last + 1)["game"]["table"]
    record = eve.record(game)
    assert record["published_at"] > record["ended_at"]


def test_who_leaves_a_sealed_room_becomes_an_outsider(server):
    ada, bob = server.guests(2)
    game = ada.open()
    bob.send(game, "join")
    seal(server, game)
    with bob.socket(game) as socket:
        socket.send("leave")
        assert set(socket.update_at(ada.send(game, "start")["seq"])["game"]["table"]) == {"?"}


def test_a_viewer_who_is_struck_off_unannounced_sees_no_more(server):
    """In the default mode, a command beside the server cannot reach its sockets."""
    ada, judge = server.guests(2)
    game = ada.open()
    seal(server, game, judge)
    with judge.socket(game) as socket:
        seal(server, game)
        assert set(socket.update_at(ada.send(game, "start")["seq"])["game"]["table"]) == {"?"}
