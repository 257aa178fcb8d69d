"""A WebSocket that speaks JSON: the handshake, pings, and the limits on frames."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, Final, TypeAlias

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django import db
from django.conf import settings
from django.http import QueryDict
from django.utils import translation
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from msgspec import json

from config.common import metrics
from config.common.api.json import read_json
from config.common.clock import now_ms
from config.common.limits import Limit, RateLimitedError
from config.realtime.errors import BadFrameError, HandshakeError
from config.realtime.layer import local_layer
from config.realtime.round_trips import RoundTrips

logger = logging.getLogger(__name__)

LARGEST_FRAME: Final = 8 * 1024
# A client that sends this many false echoes or frames past the limit in a row is not listening.
FRAMES_IGNORED_AT_MOST: Final = 1000
POLICY_VIOLATION: Final = 1008
INTERNAL_ERROR: Final = 1011

Source: TypeAlias = Callable[[], Awaitable[Any]]


class JsonConsumer(AsyncWebsocketConsumer):
    # Whose socket it is, if anybody's. One person's sockets share a rate limit.
    user_id: int | None = None
    # Of the sentences that this socket sends.
    language = "en"
    is_closing = False
    _frames_past_limit = 0

    @cached_property
    def round_trips(self) -> RoundTrips:
        return RoundTrips()

    # For subclasses to override

    async def admit(self) -> None:
        """Accept the socket, or raise `HandshakeError`."""
        raise HandshakeError(404, "not_found", _("There is no socket at this address."))

    async def hear(self, body: Any) -> None:
        """Act on a message other than a ping, or raise `BadFrameError`."""
        raise BadFrameError(_("This socket takes only pings."))

    async def hear_ping(self, seq: int) -> None:
        """`seq` is the last update that the client has. Send a newer one if it is behind."""

    async def hear_echo(self) -> None:
        """`round_trips` has a new sample."""

    async def refuse_flood(self, body: Any, detail: str) -> None:
        await self.send_error("rate_limited", detail)

    async def shake_hands(self) -> None:
        await self.admit()

    async def answer(self, frame: bytes) -> None:
        body = _read_frame(frame)
        if not (isinstance(body, dict) and body.get("type") == "ping"):
            await self.hear(body)
            return
        seq = body.get("seq")
        if seq is not None and type(seq) is not int:
            # Translators: "ping" and "seq" are names in the API. Do not translate them.
            raise BadFrameError(_("A ping's seq is a whole number."))
        pong = {"now_ms": now_ms(), "user_id": self.user_id, "version": settings.FINGERPRINT}
        probe = self.round_trips.new_probe(time.monotonic())
        await self.send_json({"type": "pong", **pong, "probe": probe})
        if seq is not None:
            await self.hear_ping(seq)

    # For subclasses to call

    def option(self, name: str) -> str:
        """A parameter of the socket's address. Empty if it has none."""
        return _options(self.scope.get("query_string")).get(name, "")

    async def send_json(self, message: dict[str, Any]) -> None:
        await self.send(json.encode(message).decode())

    async def send_error(self, code: str, detail: str, **fields: str) -> None:
        await self.send_json({"type": "error", "code": code, "detail": detail, **fields})

    def speak(self, language: str) -> None:
        """Django keeps the active language for each task, so it lasts for all later frames."""
        self.language = language
        translation.activate(language)

    async def hang_up(self, reason: str) -> None:
        self.is_closing = True
        await self.close(POLICY_VIOLATION, reason)

    # What Channels calls

    async def __call__(self, scope: Any, receive: Source, send: Any) -> None:
        """Replace Channels' loop, which starts a task and visits a thread for each message."""
        self.scope, self.base_send = scope, partial(_send_unless_closing, send)
        self.channel_layer = layer = local_layer()
        # The client's messages and the site's are handled one at a time.
        self._turn = asyncio.Lock()
        self.channel_name = await layer.new_channel(handler=self._hear_the_site)
        metrics.SOCKETS.inc()
        try:
            while True:
                message = await receive()
                async with self._turn:
                    await self.dispatch(message)
        except StopConsumer:
            pass
        finally:
            metrics.SOCKETS.dec()
            layer.close_channel(self.channel_name)

    async def _hear_the_site(self, message: dict[str, Any]) -> None:
        # This runs in a copy of the socket's context, made before its language was known.
        if translation.get_language() != self.language:
            translation.activate(self.language)
        try:
            async with self._turn:
                await self.dispatch(message)
        except Exception:
            logger.exception("A socket failed on %s", message["type"])
            # The client then connects again, and starts afresh.
            self.is_closing = True
            with suppress(OSError):
                await self.close(INTERNAL_ERROR)

    async def websocket_disconnect(self, message: Any) -> None:
        """As in Channels, which then visits a thread to close connections that we never open."""
        for group in self.groups:
            await self.channel_layer.group_discard(group, self.channel_name)
        await self.disconnect(message["code"])
        raise StopConsumer

    async def dispatch(self, message: dict[str, Any]) -> None:
        if self.is_closing and message["type"] != "websocket.disconnect":
            return
        try:
            await getattr(self, get_handler_name(message))(message)
        except OSError:
            # The client has just gone, and `disconnect` must still follow. It may have left
            # hundreds of frames, none of which would let the games go on by waiting for anything.
            await asyncio.sleep(0)

    async def connect(self) -> None:
        try:
            Limit.NEW_SOCKETS.spend((self.scope.get("client") or [None])[0])
            await self.shake_hands()
        except RateLimitedError as error:
            await self._deny(429, "rate_limited", str(error), {"retry-after": error.retry_after})
        except HandshakeError as error:
            await self._deny(error.status, error.code, str(error), {})
        except db.Error:
            await self._deny(503, "unavailable", _("The database is not answering."), {})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        frame = (bytes_data or b"") if text_data is None else text_data.encode()
        if echo := _as_echo(frame):
            await self._take_echo(echo.get("probe"))
            return
        try:
            Limit.FRAMES.spend(self.user_id or id(self))
            self._frames_past_limit = 0
            await self.answer(frame)
        except BadFrameError as error:
            await self.send_error(error.code, str(error))
        except RateLimitedError as error:
            await self._answer_flood(frame, str(error))

    async def _answer_flood(self, frame: bytes, detail: str) -> None:
        try:
            await self.refuse_flood(_read_frame(frame), detail)
        except BadFrameError:
            await self.send_error("rate_limited", detail)
        await self._count_ignored_frame()

    async def _take_echo(self, probe: object) -> None:
        """An echo is never answered, and spends nothing of the limit that moves need."""
        if self.round_trips.take_echo(probe, time.monotonic()):
            await self.hear_echo()
        else:
            await self._count_ignored_frame()

    async def _count_ignored_frame(self) -> None:
        self._frames_past_limit += 1
        if self._frames_past_limit >= FRAMES_IGNORED_AT_MOST:
            await self.hang_up("rate_limited")

    async def _deny(self, status: int, code: str, detail: str, extra: dict[str, int]) -> None:
        """Answer the handshake as a REST route would."""
        headers = {"content-type": "application/json", **extra}
        encoded = [(name.encode(), str(value).encode()) for name, value in headers.items()]
        error = json.encode({"code": code, "detail": detail})
        start: Any = {"type": "websocket.http.response.start", "status": status, "headers": encoded}
        body: Any = {"type": "websocket.http.response.body", "body": error}
        await self.base_send(start)
        await self.base_send(body)


# Nearly all sockets have one of a few.
_options: Final = lru_cache(maxsize=16)(QueryDict)


async def _send_unless_closing(send: Callable[[Any], Awaitable[None]], message: Any) -> None:
    try:
        await send(message)
    except RuntimeError as error:
        # uvicorn raises this once it has begun to close the socket, at a stop or a lost ping.
        raise ConnectionError from error


def _as_echo(frame: bytes) -> dict[str, Any] | None:
    # Searching first spares every other frame a second parse.
    if b'"echo"' in frame:
        with suppress(BadFrameError):
            if isinstance(body := _read_frame(frame), dict) and body.get("type") == "echo":
                return body
    return None


def _read_frame(frame: bytes) -> Any:
    if len(frame) > LARGEST_FRAME:
        # Translators: A frame is a message on a WebSocket.
        detail = _("A frame may have %(size)s KB at most.") % {"size": LARGEST_FRAME // 1024}
        raise BadFrameError(detail, "too_large")
    try:
        return read_json(frame)
    except ValueError as error:
        raise BadFrameError(str(error), "bad_json") from None
