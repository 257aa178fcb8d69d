"""The channel layer within one process."""

import asyncio
import contextvars
import math
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any, TypeAlias, cast

from channels.layers import BaseChannelLayer, channel_layers

Message: TypeAlias = dict[str, Any]
Handler: TypeAlias = Callable[[Message], Awaitable[None]]


class _Mailbox:
    """A queue with one reader. An `asyncio.Queue` would add 3 kB to every socket."""

    __slots__ = ("_arrival", "_capacity", "_messages")

    def __init__(self, capacity: float) -> None:
        self._capacity = capacity
        self._messages: list[Message] = []
        self._arrival: asyncio.Future[None] | None = None

    def put(self, message: Message) -> None:
        # A socket that has stopped reading misses updates, and is caught up later.
        if len(self._messages) < self._capacity:
            self._messages.append(message)
        self._wake_the_reader()

    async def get(self) -> Message:
        while not self._messages:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        return self._messages.pop(0)

    def close(self) -> None:
        self._messages.clear()

    def _wake_the_reader(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)


class _HandledMailbox(_Mailbox):
    """Has a task only while it has messages, since one that waits adds 2 kB to every socket."""

    __slots__ = ("_context", "_handler", "_task")

    def __init__(self, capacity: float, handler: Handler) -> None:
        super().__init__(capacity)
        self._handler = handler
        # Or the handler would run in the context, and so the language, of whoever sends.
        self._context = contextvars.copy_context()
        self._task: asyncio.Task[None] | None = None

    def close(self) -> None:
        super().close()
        if self._task:
            self._task.cancel()

    def _wake_the_reader(self) -> None:
        if self._task is None:
            self._task = asyncio.get_running_loop().create_task(self._read(), context=self._context)

    async def _read(self) -> None:
        try:
            while self._messages:
                await self._handler(self._messages.pop(0))
        finally:
            self._task = None


class LocalChannelLayer(BaseChannelLayer):
    """Passes messages between the sockets of one process.

    Channels' in-memory layer visits every channel for every message, and copies the message for
    each. Here a group's members share it, and nothing expires: a reader closes its own channel.
    """

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self._mailboxes: dict[str, _Mailbox] = {}
        self._groups: dict[str, set[str]] = {}
        self._numbers = count()

    async def run(self) -> None:
        """Runs for as long as the server does. A subclass does its background work here."""

    async def new_channel(self, *, is_bounded: bool = True, handler: Handler | None = None) -> str:
        """With a `handler`, nobody need `receive`: it is given each message in turn."""
        channel, capacity = (
            f"local.{next(self._numbers)}",
            self.capacity if is_bounded else math.inf,
        )
        self._mailboxes[channel] = (
            _HandledMailbox(capacity, handler) if handler else _Mailbox(capacity)
        )
        return channel

    def count_channels(self) -> int:
        """Each socket has one."""
        return len(self._mailboxes)

    def close_channel(self, channel: str) -> None:
        self._mailboxes.pop(channel).close()

    async def receive(self, channel: str) -> Message:
        return await self._mailboxes[channel].get()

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
        if mailbox := self._mailboxes.get(channel):
            mailbox.put(message)


def local_layer() -> LocalChannelLayer:
    return cast("LocalChannelLayer", channel_layers["default"])
