"""Ends sockets at once when their account is banned or deleted, or their token or session ends.

Each process has one listener, which is much cheaper than a group for each user.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any, Final, TypeAlias

from channels.layers import channel_layers

from games.audiences import Broadcast
from games.live.writer import broadcast

_GROUP: Final = "access"

Check: TypeAlias = Callable[[], Awaitable[None]]

# For each user with sockets in this process, what makes each check its credentials again.
_checks: Final[dict[int, set[Check]]] = defaultdict(set)


def watch(user_id: int, check: Check) -> None:
    _checks[user_id].add(check)


def forget(user_id: int, check: Check) -> None:
    _checks[user_id].discard(check)
    if not _checks[user_id]:
        del _checks[user_id]


def announce(user_id: int, **kwargs: Any) -> None:
    broadcast([Broadcast(_GROUP, {"type": "access.changed", "user_id": user_id})])


async def listen() -> None:
    layer = channel_layers["default"]
    channel = await layer.new_channel()
    await layer.group_add(_GROUP, channel)
    while True:
        own = _checks.get((await layer.receive(channel))["user_id"], ())
        await asyncio.gather(*(check() for check in own), return_exceptions=True)
