"""What stands between a crowd of browsers and Django."""

import asyncio

import pytest

from config.hosting import turns
from config.hosting.static_memory import LARGEST_BYTES, StaticMemory
from config.hosting.turns import READS_AT_ONCE, FewAtOnce


async def whole_request():
    return {"type": "http.request"}


async def discard(message):
    pass


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


class Crowd:
    """Its requests begin as Django's do, and then wait to be told how to go on."""

    def __init__(self):
        self.door, self.begun, self.tasks, self.orders = FewAtOnce(self.application), [], {}, {}

    async def application(self, scope, receive, send):
        await receive()
        self.begun.append(path := scope["path"])
        if await self.orders[path] == "answer":
            await send({"type": "http.response.start"})
            await asyncio.Event().wait()

    async def ask(self, *paths, method="GET", receive=whole_request):
        for path in paths:
            self.orders[path] = asyncio.Future()
            scope = {"method": method, "path": path}
            self.tasks[path] = asyncio.create_task(self.door(scope, receive, discard))
        await settle()


FIRST = [f"/{number}" for number in range(READS_AT_ONCE)]
WAYS_TO_LEAVE = {
    "it answers": lambda crowd: crowd.orders["/0"].set_result("answer"),
    "it fails": lambda crowd: crowd.orders["/0"].set_exception(OSError()),
    "its client leaves": lambda crowd: crowd.tasks["/0"].cancel(),
}


@pytest.mark.parametrize("way", WAYS_TO_LEAVE)
def test_a_read_waits_until_another_has_left_and_a_write_or_a_monitor_does_not(way):
    async def scene():
        await (crowd := Crowd()).ask(*FIRST, "/next", "/last", "/healthz")
        await crowd.ask("/form", method="POST")
        assert crowd.begun == [*FIRST, "/healthz", "/form"]
        WAYS_TO_LEAVE[way](crowd)
        await settle()
        # It must not give its place back twice.
        crowd.tasks["/0"].cancel()
        await asyncio.gather(crowd.tasks["/0"], settle(), return_exceptions=True)
        assert crowd.begun[READS_AT_ONCE + 2 :] == ["/next"]

    asyncio.run(scene())


def test_slow_pages_give_up_their_places(monkeypatch):
    async def scene():
        await (crowd := Crowd()).ask(*FIRST, "/next")
        await settle()
        assert "/next" in crowd.begun

    monkeypatch.setattr(turns, "SECONDS_IN_A_PLACE", 0)
    asyncio.run(scene())


def test_a_client_that_is_slow_to_ask_holds_no_place():
    async def scene():
        await (crowd := Crowd()).ask(*FIRST, receive=asyncio.Event().wait)
        await crowd.ask("/next")
        assert crowd.begun == ["/next"]

    asyncio.run(scene())


class Files:
    def __init__(self, settings, status=200, body=b"script", is_whole=True):
        self.path, self.reads = f"{settings.STATIC_URL}js/site.js", 0
        self.status, self.body, self.is_whole = status, body, is_whole
        self.memory = StaticMemory(self.application)

    async def application(self, scope, receive, send):
        self.reads += 1
        await send({"type": "http.response.start", "status": self.status, "headers": []})
        await send({"type": "http.response.body", "body": self.body, "more_body": True})
        if self.is_whole:
            await send({"type": "http.response.body"})

    def get(self, headers=None, **scope):
        async def keep(message):
            sent.append(message)

        sent, headers = [], {b"accept-encoding": b"gzip, deflate", **(headers or {})}
        usual = {"method": "GET", "scheme": "https", "path": self.path, "headers": headers.items()}
        asyncio.run(self.memory(usual | scope, whole_request, keep))
        return sent[0]["status"], b"".join(each.get("body", b"") for each in sent)


def test_a_static_file_is_read_once(settings):
    files = Files(settings)
    assert files.get() == files.get() == (200, b"script")
    assert files.reads == 1


@pytest.mark.parametrize(
    ("other", "reads"),
    [
        ({"scheme": "http"}, 2),
        ({"headers": {b"accept-encoding": b"br"}}, 2),
        ({"headers": {b"accept-encoding": b"gzip, made-up"}}, 3),
        ({"headers": {b"range": b"bytes=0-1"}}, 3),
        ({"headers": {b"if-none-match": b"tag"}}, 3),
        ({"method": "HEAD"}, 3),
        ({"path": "/accounts/"}, 3),
    ],
)
def test_another_kind_of_request_does_not_get_that_answer(settings, other, reads):
    files = Files(settings)
    for request in ({}, other, other):
        files.get(**request)
    assert files.reads == reads


@pytest.mark.parametrize(
    "answer", [{"status": 404}, {"is_whole": False}, {"body": bytes(LARGEST_BYTES + 1)}]
)
def test_an_error_a_broken_answer_and_a_large_file_are_not_kept(settings, answer):
    files = Files(settings, **answer)
    assert files.get() == files.get()
    assert files.reads == 2
