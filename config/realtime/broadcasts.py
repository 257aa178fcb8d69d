"""Sends messages to groups of sockets."""

import asyncio
from collections.abc import Iterable
from typing import Any, NamedTuple

from asgiref.sync import async_to_sync
from channels.layers import channel_layers

# The server's event loop, while there is one in this process.
_loop: asyncio.AbstractEventLoop | None = None


class Broadcast(NamedTuple):
    group: str
    message: dict[str, Any]


async def run() -> None:
    """Lets other threads broadcast through this loop, for as long as the server runs."""
    global _loop
    _loop = asyncio.get_running_loop()
    try:
        await _loop.create_future()
    finally:
        _loop = None


def broadcast(broadcasts: Iterable[Broadcast]) -> None:
    """Send from synchronous code, be it in the server or in another process of the site."""
    if loop := _loop:
        asyncio.run_coroutine_threadsafe(abroadcast(broadcasts), loop)
    else:
        async_to_sync(abroadcast)(broadcasts)


async def abroadcast(broadcasts: Iterable[Broadcast]) -> None:
    layer = channel_layers["default"]
    for group, message in broadcasts:
        await layer.group_send(group, message)
