"""A socket that only listens gets nothing more once its token or session has ended."""

import time
from datetime import timedelta
from functools import partial

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone
from msgspec import json

from accounts import consumers, trust
from accounts.handshake import authenticate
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


CHANGES = {
    "nothing": lambda row: None,
    "its end": lambda row: row.delete(),
    "a ban": lambda row: User.objects.update(is_active=False),
}


@pytest.mark.parametrize("change", CHANGES)
def test_its_trust_is_extended_only_if_nothing_has_changed(credentials, change):
    game, headers, row = credentials
    extended = []

    def change_and_confirm():
        [socket] = trust.watched
        socket.checked_at = before = time.monotonic() - consumers.TRUSTED_FOR_SECONDS
        CHANGES[change](row)
        async_to_sync(trust.confirm)(time.monotonic())
        extended.append(socket.checked_at > before)

    heard = heard_after(change_and_confirm, game, headers)
    assert extended == [change == "nothing"]
    assert heard == ["update", "update" if change == "nothing" else "not_authenticated"]
    assert not trust.watched


def test_a_new_password_or_a_changed_session_is_no_longer_the_same_login(api):
    api("ada")
    session = browser("ada").session
    headers = {"host": "testserver", "origin": "http://testserver"}
    headers["cookie"] = f"sessionid={session.session_key}"
    first = authenticate(headers)
    session["anything"] = 1
    session.save()
    second = authenticate(headers)
    assert trust.unchanged([first, second]) == [False, True]
    User.objects.update(password="another")
    assert trust.unchanged([second]) == [False]


@pytest.mark.parametrize("engine", ["cache", "cached_db", "signed_cookies"])
def test_sessions_may_be_kept_elsewhere(api, settings, monkeypatch, engine):
    settings.SESSION_ENGINE = f"django.contrib.sessions.backends.{engine}"
    game, cookie = api("ada").deal(), f"sessionid={browser('ada').cookies['sessionid'].value}"
    headers = {"cookie": cookie, "host": "testserver", "origin": "http://testserver"}
    assert trust.unchanged([authenticate(headers)]) == [False]
    monkeypatch.setattr(consumers, "TRUSTED_FOR_SECONDS", 0)
    ban = partial(User.objects.update, is_active=False)
    assert heard_after(ban, game, headers) == ["update", "not_authenticated"]


def test_a_cookie_with_a_nul_names_nobody_and_does_not_reach_the_database():
    def refuse_as_postgresql_does(execute, sql, values, *rest):
        assert "\0" not in "".join(values)
        return execute(sql, values, *rest)

    headers = {"cookie": r'sessionid="a\000b"', "host": "testserver", "origin": "http://testserver"}
    with connection.execute_wrapper(refuse_as_postgresql_does):
        assert authenticate(headers) is None


def test_it_stops_when_a_teacher_has_left_the_class(api, monkeypatch):
    monkeypatch.setattr(consumers, "TRUSTED_FOR_SECONDS", 0)
    club = a_class()
    game, headers = api("keen-otter").deal(), api("teacher").headers
    headers = {name.lower(): value for name, value in headers.items()}

    def leave():
        # No row of their own changes, so only the socket itself can tell.
        assert not trust.watched
        club.teachers.delete()

    assert heard_after(leave, game, headers) == ["update", "not_authenticated"]


def test_it_stops_at_the_first_check_when_a_pupil_is_no_longer_of_the_class(api):
    """After that check their row is as the socket knows it, so nothing would ask again."""
    a_class()
    game = api("keen-otter").deal()
    headers = {"host": "testserver", "origin": "http://testserver"}
    headers["cookie"] = f"sessionid={browser('keen-otter').session.session_key}"

    def leave():
        User.objects.pupils().update(classroom="")
        [socket] = trust.watched
        socket.checked_at -= consumers.TRUSTED_FOR_SECONDS

    assert heard_after(leave, game, headers) == ["update", "not_authenticated"]
