"""`/ws/me/`. A tournament's table stands for any notice."""

import json

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.utils.crypto import get_random_string
from websockets.exceptions import InvalidStatus

from accounts.social import notices
from accounts.social.consumers import PersonalConsumer
from accounts.social.notices import Notice
from config.realtime.threads import DatabaseThread
from tests.support.events import Desk, games
from tests.support.server import in_default_mode_only
from tests.support.workers import on_each_worker


def event_of_two(server):
    tag = get_random_string(6)
    organiser, ada, bob = server.players(*(f"{name}-{tag}" for name in ("org", "ada", "bob")))
    desk = Desk(organiser, venue="online")
    desk.seat(ada, bob)
    return desk, ada, bob


def test_a_notice_reaches_its_person_on_every_worker_and_holds_until_they_come(server):
    desk, ada, _ = event_of_two(server)
    with (
        on_each_worker(server, lambda: ada.socket_at("/ws/me/")) as sockets,
        desk.caller.socket_at("/ws/me/") as other,
    ):
        desk.start()
        [game] = games(desk)
        notice = {"type": "notice", "id": f"table-{game}", "kind": "game", "game": game}
        notice["tournament"] = desk.id
        assert [each.next("notice") for each in sockets] == [notice] * len(sockets)
        with ada.socket_at("/ws/me/") as later:
            assert later.next("notice") == notice
        # Coming to a table is a step of the write path, which sends no nudge.
        with ada.socket(game):
            assert {each.next("notice_ended")["id"] for each in sockets} == {notice["id"]}
        other.write({"type": "ping"})
        other.next("pong")
        assert [each["type"] for each in other.received] == ["pong"]


@in_default_mode_only
def test_a_notice_from_before_anybody_connected_is_sent(server):
    desk, _, bob = event_of_two(server)
    desk.start()
    with bob.socket_at("/ws/me/") as socket:
        assert [socket.next("notice")["game"]] == games(desk)


@in_default_mode_only
def test_it_needs_a_person_and_takes_only_pings(server):
    with pytest.raises(InvalidStatus, match="401"), server.nobody().socket_at("/ws/me/"):
        pass
    with server.guest().socket_at("/ws/me/") as socket:
        socket.write({"type": "claim"})
        assert socket.next("error")["code"] == "bad_command"


@async_to_sync
async def first_answers(caller, query=b""):
    """What a socket in this process says until it falls silent."""
    headers = [(b"authorization", caller.headers["Authorization"].encode())]
    scope = {"type": "websocket", "headers": headers, "query_string": query}
    socket = ApplicationCommunicator(PersonalConsumer.as_asgi(), scope)
    await socket.send_input({"type": "websocket.connect"})
    answers = [await socket.receive_output(10)]
    while not await socket.receive_nothing(0.05):
        answers.append(await socket.receive_output())
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait()
    return answers


@pytest.mark.django_db(transaction=True)
def test_a_token_needs_a_scope_that_reads(api):
    start, body = first_answers(api("ada", scopes=[]))
    assert (start["status"], json.loads(body["body"])["code"]) == (403, "missing_scope")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("query", "kinds"), [(b"", ["game"]), (b"waiting=1", ["game", "queue"])])
def test_other_kinds_go_only_to_a_socket_that_asks(api, monkeypatch, query, kinds):
    ada = api("ada")
    held = {kind: Notice(ada.id, kind, kind, {}) for kind in ("game", "queue")}
    monkeypatch.setattr(notices, "holding_for", {ada.id: held}.get)
    _accepted, *sent = first_answers(ada, query)
    assert [json.loads(each["text"])["kind"] for each in sent] == kinds


def test_nothing_goes_stale_if_the_last_socket_closes_during_a_look(monkeypatch):
    def close_and_answer():
        notices.forget(1, "channel")
        return {1: {"game-1": Notice(1, "game-1", "game", {})}}

    monkeypatch.setattr(notices, "_channels", {1: {"channel"}})
    monkeypatch.setattr(notices, "all_notices", close_and_answer)
    monkeypatch.setattr(notices, "polling", DatabaseThread("unconnected"))
    async_to_sync(notices._look)()
    assert notices.holding_for(1) == {}
