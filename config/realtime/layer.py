"""The channel layer within one process."""

import asyncio
from contextlib import suppress
from itertools import count
from typing import Any, TypeAlias, cast

from channels.layers import BaseChannelLayer, channel_layers

Message: TypeAlias = dict[str, Any]


class LocalChannelLayer(BaseChannelLayer):
    """Passes messages between the sockets of one process.

    Channels' in-memory layer visits every channel for every message, and copies the message for
    each. Here a group's members share it, and nothing expires: a reader closes its own channel.
    """

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self._queues: dict[str, asyncio.Queue[Message]] = {}
        self._groups: dict[str, set[str]] = {}
        self._numbers = count()

    async def run(self) -> None:
        """Runs for as long as the server does. A subclass does its background work here."""

    async def new_channel(self, *, is_bounded: bool = True) -> str:
        channel = f"local.{next(self._numbers)}"
        self._queues[channel] = asyncio.Queue(self.capacity if is_bounded else 0)
        return channel

    def close_channel(self, channel: str) -> None:
        del self._queues[channel]

    async def receive(self, channel: str) -> Message:
        return await self._queues[channel].get()

    async def send(self, channel: str, message: Message) -> None:
        self._put(channel, message)

    async def group_add(self, group: str, channel: str) -> None:
        self._groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self._groups.get(group, set()).discard(channel)
        if not self._groups.get(group):
            self._groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        for channel in self._groups.get(group, ()):
            self._put(channel, message)

    def _put(self, channel: str, message: Message) -> None:
        # A socket that has stopped reading misses updates, and is caught up later.
        with suppress(KeyError, asyncio.QueueFull):
            self._queues[channel].put_nowait(message)


def local_layer() -> LocalChannelLayer:
    return cast("LocalChannelLayer", channel_layers["default"])
