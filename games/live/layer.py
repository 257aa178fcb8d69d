"""The channel layer within one process."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer

_SWEEP_SECONDS = 10


class LocalChannelLayer(InMemoryChannelLayer):
    """Channels' own, without the costs that grow with the number of sockets."""

    _next_sweep = 0.0

    async def run(self) -> None:
        """Whatever the layer has to do for as long as the server runs."""

    def _clean_expired(self) -> None:
        # The original visits every channel for every message.
        if (now := time.monotonic()) >= self._next_sweep:
            self._next_sweep = now + _SWEEP_SECONDS
            super()._clean_expired()  # type: ignore[misc]

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """Members share one message, where the original makes a task and a deep copy for each."""
        entry = (time.time() + self.expiry, message)
        for channel in self.groups.get(group, ()):
            if channel not in self.channels:
                self.channels[channel] = asyncio.Queue(self.capacity)
            # A socket that has stopped reading misses updates, and is caught up later.
            with suppress(asyncio.QueueFull):
                self.channels[channel].put_nowait(entry)
