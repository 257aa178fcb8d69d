"""The lobby's socket, which sends the live parts of a page as HTML whenever they change."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import ClassVar, Final

from django import db

from accounts.consumers import SiteConsumer
from accounts.social import presence
from config.realtime.threads import polling
from games.matchmaking.live_parts import PARTS_BY_PAGE, Reader, frames_for

INTERVAL_SECONDS: Final = 1
_PEOPLE_FOR_A_SECOND: Final = 500
_LONGEST_INTERVAL_SECONDS: Final = 4


def seconds_between_polls(online: int) -> float:
    """A poll looks at everybody while moves wait, so a crowded site makes fewer."""
    return min(max(INTERVAL_SECONDS, online / _PEOPLE_FOR_A_SECOND), _LONGEST_INTERVAL_SECONDS)


class LobbyConsumer(SiteConsumer):
    """Polls, so that moves need not notify it. A process's sockets share each poll.

    Each socket looks at the result in its own time, which spreads the sending over a second.
    """

    _readers: ClassVar[Counter[Reader]] = Counter()
    _frames: ClassVar[dict[Reader, dict[str, str]]] = {}
    _fresh_until: ClassVar[float] = 0
    _watching: asyncio.Task[None] | None = None

    async def admit(self) -> None:
        page = self.option("page")
        if page not in PARTS_BY_PAGE:
            await super().admit()
        has_friends = page and self.caller and self.caller.may_read
        await self.accept()
        reader = Reader(self.language, page, self.user_id if has_friends else None)
        self._watching = asyncio.create_task(self._watch(reader))

    async def disconnect(self, code: int) -> None:
        if self._watching:
            self._watching.cancel()

    async def _watch(self, reader: Reader) -> None:
        sent: dict[str, str] = {}
        # Sending fails with OSError if the client has just gone.
        with suppress(OSError), self._counted_as(reader):
            while True:
                await self._poll_if_due()
                for part, frame in self._frames.get(reader, {}).items():
                    if frame != sent.get(part):
                        await self.send(frame)
                        sent[part] = frame
                await asyncio.sleep(INTERVAL_SECONDS)

    @classmethod
    @contextmanager
    def _counted_as(cls, reader: Reader) -> Iterator[None]:
        if not cls._readers:
            # The first reader should not have to wait for the next poll.
            cls._fresh_until = 0
        cls._readers[reader] += 1
        try:
            yield
        finally:
            cls._readers[reader] -= 1
            if not cls._readers[reader]:
                del cls._readers[reader]
                cls._frames.pop(reader, None)

    @classmethod
    async def _poll_if_due(cls) -> None:
        clock = asyncio.get_running_loop().time
        if clock() < cls._fresh_until:
            return
        # However slow a poll is, no other begins until it has ended.
        cls._fresh_until = float("inf")
        online = 0
        try:
            with suppress(db.Error):
                cls._frames = await polling.run(frames_for, list(cls._readers))
                online = len(await polling.run(presence.online))
        finally:
            cls._fresh_until = clock() + seconds_between_polls(online) * 0.9
