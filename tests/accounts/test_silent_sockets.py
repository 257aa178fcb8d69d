"""A socket that only listens gets nothing more once its token or session has ended."""

from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.contrib.sessions.models import Session
from django.utils import timezone
from msgspec import json

from accounts import consumers
from accounts.models import Token, User
from config.realtime.layer import local_layer
from games.play.consumers import GameConsumer
from tests.support.classes import a_class
from tests.support.inprocess import browser

pytestmark = pytest.mark.django_db(transaction=True)


def heard_after(ending, game, headers):
    """What a socket is sent for one update before `ending` is called, and for one after."""

    async def listen():
        pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
        scope = {
            "type": "websocket",
            "headers": pairs,
            "query_string": b"",
            "url_route": {"kwargs": {"game_id": game}},
        }
        consumer = GameConsumer()
        socket = ApplicationCommunicator(consumer, scope)

        async def hear():
            return json.decode((await socket.receive_output(20))["text"])

        async def update():
            # As the writer would send it.
            message = {"type": "game.update", "seq": consumer.seq + 1, "access_seq": 0}
            message |= {"audience": consumer.audience, "waiting": False}
            message["text"] = '{"type": "update"}'
            await local_layer().group_send(consumer.audience.group(game), message)
            return await hear()

        await socket.send_input({"type": "websocket.connect"})
        await socket.receive_output(20)
        await hear()
        heard = [await update()]
        await sync_to_async(ending)()
        heard.append(await update())
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(20)
        return [message.get("code", message["type"]) for message in heard]

    return async_to_sync(listen)()


@pytest.fixture(params=["token", "session"])
def credentials(request, api, clock):
    """Ada's game, the headers of her socket, and their row, which expires in a minute."""
    game, soon = api("ada").deal(), timezone.now() + timedelta(minutes=1)
    if request.param == "token":
        secret = Token.issue(User.objects.get(), "brief", ["play"], soon)
        return game, {"authorization": f"Bearer {secret}"}, Token.objects.filter(name="brief")
    cookie = f"sessionid={browser('ada').session.session_key}"
    Session.objects.update(expire_date=soon)
    headers = {"cookie": cookie, "host": "testserver", "origin": "http://testserver"}
    return game, headers, Session.objects.all()


def test_it_stops_at_the_moment_of_expiry(credentials, clock):
    game, headers, _ = credentials
    assert heard_after(lambda: clock.shift(60), game, headers) == ["update", "not_authenticated"]


def test_it_stops_when_its_trust_runs_out_if_the_news_was_lost(credentials, monkeypatch):
    game, headers, row = credentials

    def end_unheard():
        # Nothing in this process listens for the news.
        row.delete()
        monkeypatch.setattr(consumers, "TRUSTED_FOR_SECONDS", 0)

    assert heard_after(end_unheard, game, headers) == ["update", "not_authenticated"]


def test_until_then_an_update_asks_the_database_nothing(credentials):
    game, headers, row = credentials
    assert heard_after(row.delete, game, headers) == ["update", "update"]


def test_it_stops_when_a_teacher_has_left_the_class(api, monkeypatch):
    monkeypatch.setattr(consumers, "TRUSTED_FOR_SECONDS", 0)
    club = a_class()
    game, headers = api("keen-otter").deal(), api("teacher").headers
    headers = {name.lower(): value for name, value in headers.items()}
    assert heard_after(club.teachers.delete, game, headers) == ["update", "not_authenticated"]
