"""What all of the site's sockets share: the handshake, and the limits on frames."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final, TypeAlias

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django import db
from msgspec import json

from accounts.callers import Caller
from accounts.sockets import HandshakeError, authenticate, renew
from config import metrics
from config.api.json import read_json
from config.limits import Limit, RateLimitedError
from games.clock import now_ms
from games.live import revocation, sweeper
from games.live.layer import local_layer
from games.live.threads import reading
from games.messages import NotACommandError

LARGEST_FRAME: Final = 8 * 1024
# A client that sends this many frames in a row past the rate limit is not listening.
FRAMES_IGNORED_AT_MOST: Final = 1000
# How long a socket may go on if the news that its token or session has ended is lost.
TRUSTED_FOR_SECONDS: Final = 15
POLICY_VIOLATION: Final = 1008

Source: TypeAlias = Callable[[], Awaitable[Any]]


class SiteConsumer(AsyncWebsocketConsumer):
    caller: Caller | None = None
    _checked_at = 0.0
    _frames_past_limit = 0
    _is_closing = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Held while the caller is checked, so that nothing is sent before the answer is in.
        self._checking = asyncio.Lock()

    # For subclasses

    async def admit(self) -> None:
        """Accept the socket, or raise `HandshakeError`."""
        raise HandshakeError(404, "not_found", "There is no socket at this address.")

    async def hear(self, body: Any) -> None:
        raise NotACommandError("This socket takes only pings.")

    async def hear_ping(self, seq: int) -> None:
        """The client has said how far it has got."""

    async def refuse_flood(self, body: Any, detail: str) -> None:
        await self.send_error("rate_limited", detail)

    # Channels

    async def __call__(self, scope: Any, receive: Source, send: Any) -> None:
        """As Channels' own, which costs a new task for each message, and a hop to a thread."""
        self.scope, self.base_send = scope, partial(_send_unless_closing, send)
        self.channel_layer = layer = local_layer()
        self.channel_name = await layer.new_channel()
        turn = asyncio.Lock()

        async def handle(source: Source) -> None:
            while True:
                message = await source()
                async with turn:
                    await self.dispatch(message)

        try:
            with metrics.SOCKETS.track_inprogress():
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(handle(partial(layer.receive, self.channel_name)))
                    await handle(receive)
        except* StopConsumer:
            pass
        finally:
            layer.close_channel(self.channel_name)
            if self.caller:
                revocation.forget(self.caller.user.pk, self._check_trust)

    async def dispatch(self, message: dict[str, Any]) -> None:
        if self._is_closing and message["type"] != "websocket.disconnect":
            return
        # Sending to a client that has just gone raises OSError, and `disconnect` must still follow.
        with suppress(OSError):
            await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        try:
            Limit.NEW_SOCKETS.spend((self.scope.get("client") or [None])[0])
            self.caller = await reading.run(authenticate, self._headers)
            self._checked_at = time.monotonic()
            await self.admit()
            if self.caller and (token := self.caller.token) and token.use_is_news:
                sweeper.used_tokens.add(token.pk)
            if self.caller:
                revocation.watch(self.caller.user.pk, self._check_trust)
        except RateLimitedError as error:
            await self._deny(429, "rate_limited", str(error), {"retry-after": error.retry_after})
        except HandshakeError as error:
            await self._deny(error.status, error.code, str(error), {})
        except db.Error:
            await self._deny(503, "unavailable", "The database is not answering.", {})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        frame = (bytes_data or b"") if text_data is None else text_data.encode()
        try:
            Limit.FRAMES.spend(self.caller.user.pk if self.caller else id(self))
            self._frames_past_limit = 0
            if await self._is_still_trusted():
                await self._answer(_read_frame(frame))
        except NotACommandError as error:
            await self.send_error(error.code, str(error))
        except RateLimitedError as error:
            await self._answer_flood(frame, str(error))

    async def send(
        self, text_data: str | None = None, bytes_data: bytes | None = None, close: bool = False
    ) -> None:
        """A client that only listens must lose its access too."""
        if await self._is_still_trusted():
            await super().send(text_data, bytes_data, close)

    async def send_json(self, message: dict[str, Any]) -> None:
        await self.send(json.encode(message).decode())

    async def send_error(self, code: str, detail: str, **fields: str) -> None:
        await self.send_json({"type": "error", "code": code, "detail": detail, **fields})

    # The details

    @property
    def _headers(self) -> dict[str, str]:
        pairs = self.scope["headers"]
        return {name.decode("latin-1").lower(): value.decode("latin-1") for name, value in pairs}

    async def _is_still_trusted(self) -> bool:
        """Asks the database only now and then, or when the token or session is due to expire."""
        async with self._checking:
            is_stale = time.monotonic() >= self._checked_at + TRUSTED_FOR_SECONDS
            if self.caller and (is_stale or self.caller.has_expired):
                await self._renew_or_hang_up()
        return not self._is_closing

    async def _check_trust(self) -> None:
        # The socket may have closed meanwhile.
        with suppress(OSError):
            async with self._checking:
                await self._renew_or_hang_up()

    async def _renew_or_hang_up(self) -> None:
        if self.caller is None or self._is_closing:
            return
        self._checked_at = time.monotonic()
        try:
            caller = await reading.run(renew, self.caller, self._headers)
        except db.Error:
            caller = self.caller
        if caller and not caller.has_expired:
            self.caller = caller
            return
        self._is_closing = True
        error = {"code": "not_authenticated", "detail": "This session or token has ended."}
        await super().send(json.encode({"type": "error", **error}).decode())
        await self._hang_up("not_authenticated")

    async def _answer(self, body: Any) -> None:
        if not (isinstance(body, dict) and body.get("type") == "ping"):
            await self.hear(body)
            return
        seq = body.get("seq")
        if seq is not None and type(seq) is not int:
            raise NotACommandError("A ping's seq is a whole number.")
        user_id = self.caller.user.pk if self.caller else None
        await self.send_json({"type": "pong", "now_ms": now_ms(), "user_id": user_id})
        if seq is not None:
            await self.hear_ping(seq)

    async def _answer_flood(self, frame: bytes, detail: str) -> None:
        try:
            await self.refuse_flood(_read_frame(frame), detail)
        except NotACommandError:
            await self.send_error("rate_limited", detail)
        self._frames_past_limit += 1
        if self._frames_past_limit >= FRAMES_IGNORED_AT_MOST:
            await self._hang_up("rate_limited")

    async def _hang_up(self, reason: str) -> None:
        self._is_closing = True
        await self.close(POLICY_VIOLATION, reason)

    async def _deny(self, status: int, code: str, detail: str, extra: dict[str, int]) -> None:
        """Answer the handshake as a REST route would."""
        headers = {"content-type": "application/json", **extra}
        encoded = [(name.encode(), str(value).encode()) for name, value in headers.items()]
        error = json.encode({"code": code, "detail": detail})
        start: Any = {"type": "websocket.http.response.start", "status": status, "headers": encoded}
        body: Any = {"type": "websocket.http.response.body", "body": error}
        await self.base_send(start)
        await self.base_send(body)


async def _send_unless_closing(send: Callable[[Any], Awaitable[None]], message: Any) -> None:
    try:
        await send(message)
    except RuntimeError as error:
        # uvicorn's answer once it has begun to close a socket itself, at a stop or a lost ping.
        raise ConnectionError from error


def _read_frame(frame: bytes) -> Any:
    if len(frame) > LARGEST_FRAME:
        raise NotACommandError(f"A frame may have {LARGEST_FRAME // 1024} KB at most.", "too_large")
    try:
        return read_json(frame)
    except ValueError as error:
        raise NotACommandError(f"{error}.", "bad_json") from None
