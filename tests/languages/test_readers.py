"""Text reaches each reader in their own language, whichever thread or cache it comes through."""

import asyncio
import json
import re

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.test import Client
from django.utils import translation

from config.common.api import docs
from config.common.limits import Limit
from config.realtime.threads import polling, reading
from games.matchmaking.consumers import LobbyConsumer
from tests.support.translating import CODE, offer_marked_language

ASKING = {"accept-language": CODE}


@pytest.fixture(autouse=True)
def marked(settings, monkeypatch):
    offer_marked_language(settings, monkeypatch)
    yield
    translation.deactivate()


async def open_lobby(headers):
    pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
    socket = ApplicationCommunicator(
        LobbyConsumer.as_asgi(), {"type": "websocket", "headers": pairs}
    )
    await socket.send_input({"type": "websocket.connect"})
    await socket.receive_output(20)
    return socket, await socket.receive_output(20)


def first_messages(*headers):
    async def listen():
        opened = await asyncio.gather(*map(open_lobby, headers))
        for socket, _ in opened:
            await socket.send_input({"type": "websocket.disconnect", "code": 1000})
            await socket.wait(20)
        await asyncio.gather(reading.close(), polling.close())
        return [json.loads(message.get("text") or message["body"]) for _, message in opened]

    return async_to_sync(listen)()


@pytest.mark.long
def test_two_readers_of_the_lobby_each_get_their_language(db):
    english, other = (message["html"] for message in first_messages({}, ASKING))
    assert ("«" in english, "«" in other) == (False, True)
    assert other.replace("«", "").replace("»", "") == english


def test_a_refusal_that_is_made_on_another_thread_is_in_the_reader_s_language(db):
    foreign = {"origin": "https://example.org"}
    english, other = first_messages(foreign, foreign | ASKING)
    assert other == {"code": "foreign_origin", "detail": f"«{english['detail']}»"}


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("GET", "nowhere/", ""),
        ("GET", "me/", ""),
        ("GET", "games/nothing1/", ""),
        ("GET", "daily/puzzle/2999-01-01/", ""),
        ("POST", "rulesets/classic/check/", "{"),
        ("POST", "rulesets/classic/check/", "[]"),
    ],
)
def test_an_error_s_detail_is_translated_and_its_code_is_not(db, method, path, body):
    other, english = (
        Client(headers=headers).generic(method, f"/api/v1/{path}", body, "application/json").json()
        for headers in (ASKING, {})
    )
    assert other == english | {"detail": f"«{english['detail']}»"}


@pytest.mark.parametrize("limit", Limit)
def test_a_limit_s_words_say_its_rate(limit):
    amount, period = limit.value[0].split("/")
    assert limit.in_words.startswith(f"{amount} ")
    assert limit.in_words.endswith(f" per {period}")


def test_the_api_s_description_is_in_english_whoever_asks_first(db):
    docs._document.cache_clear()
    schema = Client(headers=ASKING).get("/api/v1/schema/").json()
    assert "paths" in schema
    assert json.dumps(schema, ensure_ascii=False).count("«") == 0


def test_the_menu_has_each_language_under_its_own_name(db):
    page = Client(headers=ASKING).get("/").text
    names = dict(re.findall(r'<button name="language" value="([\w-]+)"[^>]*>(.*?)<', page))
    assert (names["en"], names[CODE]) == ("English", "Esperanto")
