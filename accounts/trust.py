"""Confirms that open sockets still have access, a hundred at a time.

A socket that is not confirmed in time checks for itself before it next speaks. That takes several
queries, for which its move would have to wait.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from operator import attrgetter
from typing import Final, Protocol

from django import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.callers import Caller
from accounts.models import Token, User
from config.realtime.threads import polling

_CONFIRM_AFTER_SECONDS: Final = 10
_INTERVAL_SECONDS: Final = 1
_AT_ONCE: Final = 100
_USER_FIELDS: Final = [field.attname for field in User._meta.concrete_fields]
_fields_of: Final = attrgetter(*_USER_FIELDS)


class Trusting(Protocol):
    caller: Caller | None
    # When the caller was last known to have access, by `time.monotonic`.
    checked_at: float


watched: Final[set[Trusting]] = set()


async def run() -> None:
    while True:
        await asyncio.sleep(_INTERVAL_SECONDS)
        with suppress(db.Error):
            await confirm(time.monotonic())


async def confirm(now: float) -> None:
    """Extend the trust of sockets that are due. One that is long overdue must check for itself."""
    newest, oldest = now - _CONFIRM_AFTER_SECONDS, now - 2 * _CONFIRM_AFTER_SECONDS
    due = [
        (each, each.caller) for each in watched if oldest < each.checked_at < newest and each.caller
    ]
    for first in range(0, len(due), _AT_ONCE):
        batch, asked_at = due[first : first + _AT_ONCE], time.monotonic()
        answers = await polling.run(unchanged, [caller for _, caller in batch])
        for (socket, _), is_unchanged in zip(batch, answers, strict=True):
            if is_unchanged:
                socket.checked_at = asked_at


def unchanged(callers: Sequence[Caller]) -> list[bool]:
    """For each, whether all that let them in is still as it was."""
    tokens = _working_tokens([each.token.pk for each in callers if each.token])
    browsers = [each for each in callers if each.session]
    sessions, users = _sessions(browsers), _users(browsers)

    def is_unchanged(caller: Caller) -> bool:
        if caller.token:
            return caller.token.pk in tokens
        is_same_session = sessions.get(caller.session) == caller.expires_at
        return is_same_session and users.get(caller.user.pk) == _fields_of(caller.user)

    return [is_unchanged(each) for each in callers]


def _working_tokens(ids: list[int]) -> set[int]:
    tokens = Token.objects.filter(pk__in=ids, user__is_active=True)
    return set(tokens.exclude(expires_at__lte=timezone.now()).values_list("pk", flat=True))


def _sessions(callers: list[Caller]) -> dict[tuple[str, int] | None, datetime]:
    """When each expires."""
    sessions = Session.objects.filter(pk__in=[each.session[0] for each in callers if each.session])
    rows = sessions.values_list("pk", "session_data", "expire_date")
    return {(key, hash(data)): expires_at for key, data, expires_at in rows}


def _users(callers: list[Caller]) -> dict[int, tuple[object, ...]]:
    users = User.objects.filter(pk__in=[each.user.pk for each in callers])
    return {pk: tuple(fields) for pk, *fields in users.values_list("pk", *_USER_FIELDS)}
