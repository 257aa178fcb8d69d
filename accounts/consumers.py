"""The base of every socket of the site: it knows its caller, and ends when their access does."""

import asyncio
import time
from contextlib import suppress
from typing import Any, Final

from django import db
from django.http import Http404, parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _
from msgspec import json

from accounts import guard, revocation, token_use, trust
from accounts.callers import Caller
from accounts.handshake import authenticate, renew
from accounts.language import language_for
from accounts.models import User
from config.common.errors import why_not_found
from config.realtime.consumers import JsonConsumer, Source
from config.realtime.errors import HandshakeError
from config.realtime.threads import reading

# How long a socket may go on if the news that its token or session has ended is lost.
TRUSTED_FOR_SECONDS: Final = 15


class SiteConsumer(JsonConsumer):
    # None for somebody who has neither logged in nor played, and so may only watch.
    caller: Caller | None = None
    checked_at = 0.0
    _is_of_a_class = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Held while the caller is checked, so that nothing is sent before the answer is in.
        self._checking = asyncio.Lock()

    async def __call__(self, scope: Any, receive: Source, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            trust.watched.discard(self)
            if self.user_id:
                revocation.forget(self.user_id, self._check_trust)

    async def connect(self) -> None:
        # A refusal of the handshake comes before anybody's preference is known.
        self._speak_to(None)
        await super().connect()

    async def shake_hands(self) -> None:
        self.caller = caller = await reading.run(self._let_in)
        if caller and caller.in_browser:
            self._speak_to(caller.user)
        self.user_id = caller.user.pk if caller else None
        self.checked_at = time.monotonic()
        await self.admit()
        if caller:
            revocation.watch(caller.user.pk, self._check_trust)
            self._have_trust_confirmed(caller)
            if caller.token and caller.token.use_is_news:
                token_use.used_tokens.add(caller.token.pk)

    async def answer(self, frame: bytes) -> None:
        if await self._is_still_trusted():
            await super().answer(frame)

    async def send(  # type: ignore[override]
        self, text_data: str | None = None, bytes_data: bytes | None = None, close: bool = False
    ) -> None:
        """Send only while the caller has access, since a client may listen and never speak."""
        if await self._is_still_trusted():
            await super().send(text_data, bytes_data, close)

    def _let_in(self) -> Caller | None:
        caller = authenticate(self._headers)
        if not self._passes_guard(caller):
            raise HandshakeError(404, "not_found", why_not_found(None))
        return caller

    def _renew(self, caller: Caller) -> Caller | None:
        """Somebody who has left a class stops hearing it."""
        renewed = renew(caller, self._headers)
        if renewed and self._is_of_a_class and not self._passes_guard(renewed):
            return None
        return renewed

    def _passes_guard(self, caller: Caller | None) -> bool:
        viewer = caller.user if caller and caller.scopes else None
        parameters = self.scope.get("url_route", {}).get("kwargs", {})
        try:
            self._is_of_a_class = guard.check(viewer, parameters)
        except Http404:
            return False
        return True

    def _have_trust_confirmed(self, caller: Caller) -> None:
        # `trust` sees only a user's own row. That has a pupil's class, but not a teacher's.
        if caller.user.is_pupil or not self._is_of_a_class:
            trust.watched.add(self)

    def _speak_to(self, user: User | None) -> None:
        headers = self._headers
        self.speak(language_for(user, headers, parse_cookie(headers.get("cookie", ""))))

    @property
    def _headers(self) -> dict[str, str]:
        pairs = self.scope["headers"]
        return {name.decode("latin-1").lower(): value.decode("latin-1") for name, value in pairs}

    async def _is_still_trusted(self) -> bool:
        """Whether the caller still has access. The database is asked only now and then."""
        if self._checking.locked() or self._needs_a_check:
            async with self._checking:
                if self._needs_a_check:
                    await self._renew_or_hang_up()
        return not self.is_closing

    @property
    def _needs_a_check(self) -> bool:
        is_stale = time.monotonic() >= self.checked_at + TRUSTED_FOR_SECONDS
        return self.caller is not None and (is_stale or self.caller.has_expired)

    async def _check_trust(self) -> None:
        # The socket may have closed meanwhile.
        with suppress(OSError):
            async with self._checking:
                await self._renew_or_hang_up()

    async def _renew_or_hang_up(self) -> None:
        if self.caller is None or self.is_closing:
            return
        self.checked_at = time.monotonic()
        try:
            caller = await reading.run(self._renew, self.caller)
        except db.Error:
            caller = self.caller
        if caller and not caller.has_expired:
            self.caller = caller
            return
        self.is_closing = True
        # The task that announces a revocation serves every socket, so it has no language.
        with translation.override(self.language):
            error = {"code": "not_authenticated", "detail": _("This session or token has ended.")}
        await super().send(json.encode({"type": "error", **error}).decode())
        await self.hang_up("not_authenticated")
