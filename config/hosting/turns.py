"""Which requests take turns: see `config.common.turns`."""

import asyncio
import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any, Final

from django.http import HttpRequest, HttpResponse

from config.common.request_size import Application, Receive
from config.common.turns import LONGEST_WAIT_SECONDS, taking_turns

# The first is offered only because it was once defined here.
__all__ = ["LONGEST_WAIT_SECONDS", "FewAtOnce", "OneByOne", "TakeTurnsMiddleware"]

# About what a request costs the event loop.
GAP_SECONDS: Final = 0.002
# A sleep on Windows lasts until its timer ticks. Those who fell due meanwhile then go in together.
TICK_SECONDS: Final = 0.016 if sys.platform == "win32" else 0
READS_AT_ONCE: Final = 16
# A read that takes longer gives up its place, so that slow pages cannot keep all others out.
SECONDS_IN_A_PLACE: Final = 2
_READS: Final = ("GET", "HEAD")


def _never_waits(method: str | None, path: str) -> bool:
    """A move, or a monitor, which would take a long queue for an outage."""
    return path == "/healthz" or (method not in _READS and path.endswith("/commands/"))


class OneByOne:
    """Lets requests in with a gap between them, or a burst would fill the event loop."""

    def __init__(self, application: Application) -> None:
        self.application = application
        self._door = asyncio.Lock()
        self._opens_at = 0.0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not _never_waits(scope["method"], scope["path"]):
            async with self._door:
                if (wait := self._opens_at - perf_counter()) > 0:
                    await asyncio.sleep(wait)
                self._opens_at = max(self._opens_at, perf_counter() - TICK_SECONDS) + GAP_SECONDS
        await self.application(scope, receive, send)


class FewAtOnce:
    """Has a crowd of reads wait here, where that costs nothing.

    Django gives each request a thread. Hundreds of them would spend their time on taking the
    interpreter from each other, and from the games.
    """

    def __init__(self, application: Application) -> None:
        self.application = application
        self._places = asyncio.Semaphore(READS_AT_ONCE)

    async def __call__(self, scope: Any, receive: Receive, send: Any) -> None:
        if scope["method"] not in _READS or _never_waits(scope["method"], scope["path"]):
            await self.application(scope, receive, send)
            return
        loop = asyncio.get_running_loop()
        leaving: asyncio.TimerHandle | None = None

        def leave() -> None:
            nonlocal leaving
            if leaving:
                leaving.cancel()
                leaving = None
                self._places.release()

        async def receive_with_a_place() -> Any:
            nonlocal leaving
            message = await receive()
            # Not before the request is whole, or a slow client could hold a place.
            if message["type"] == "http.request" and not message.get("more_body"):
                await self._places.acquire()
                leaving = loop.call_later(SECONDS_IN_A_PLACE, leave)
            return message

        async def leave_and_send(message: Any) -> None:
            leave()
            await send(message)

        try:
            await self.application(scope, receive_with_a_place, leave_and_send)
        finally:
            leave()


class TakeTurnsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if _never_waits(request.method, request.path):
            return self.get_response(request)
        with taking_turns("read" if request.method in _READS else "write"):
            return self.get_response(request)
