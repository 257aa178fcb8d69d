"""Ends sockets at once when their account is banned or deleted, or their token or session ends.

Each process has one listener, which is much cheaper than a group for each user.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any, Final, TypeAlias

from django.dispatch import receiver

from accounts import signals
from config.realtime.broadcasts import Broadcast, broadcast
from config.realtime.layer import local_layer

_GROUP: Final = "access"

Check: TypeAlias = Callable[[], Awaitable[None]]

# By user id, a callback for each of their sockets in this process that rechecks its access.
_checks: Final[dict[int, set[Check]]] = defaultdict(set)
_running: Final[set[asyncio.Future[None]]] = set()


def watch(user_id: int, check: Check) -> None:
    _checks[user_id].add(check)


def forget(user_id: int, check: Check) -> None:
    _checks[user_id].discard(check)
    if not _checks[user_id]:
        del _checks[user_id]


@receiver(signals.access_changed)
def announce(user_id: int, **kwargs: Any) -> None:
    broadcast([Broadcast(_GROUP, {"type": "access.changed", "user_id": user_id})])


async def listen() -> None:
    layer = local_layer()
    channel = await layer.new_channel(is_bounded=False)
    await layer.group_add(_GROUP, channel)
    while True:
        for check in _checks.get((await layer.receive(channel))["user_id"], ()):
            # A task for each, since closing a socket that has stopped reading may take a while.
            _running.add(task := asyncio.ensure_future(check()))
            task.add_done_callback(_running.discard)
