"""The lobby's socket, which sends its lists as HTML whenever they change."""

import asyncio
from contextlib import suppress
from typing import ClassVar, Final

from django import db
from django.template.loader import render_to_string

from accounts.consumers import SiteConsumer
from config.realtime.threads import reading
from games.matchmaking import lobby

INTERVAL_SECONDS: Final = 1


class LobbyConsumer(SiteConsumer):
    """Polls for the lists, so that moves need not notify it. A process's sockets share a query."""

    _lists: ClassVar[str] = ""
    _fresh_until: ClassVar[float] = 0
    _watching: asyncio.Task[None] | None = None

    async def admit(self) -> None:
        await self.accept()
        self._watching = asyncio.create_task(self._watch())

    async def disconnect(self, code: int) -> None:
        if self._watching:
            self._watching.cancel()

    async def _watch(self) -> None:
        sent = ""
        # Sending fails with OSError if the client has just gone.
        with suppress(OSError):
            while True:
                if (lists := await self._current_lists()) != sent:
                    await self.send_json({"type": "lobby", "html": lists})
                    sent = lists
                await asyncio.sleep(INTERVAL_SECONDS)

    @classmethod
    async def _current_lists(cls) -> str:
        now = asyncio.get_running_loop().time()
        if now >= cls._fresh_until:
            cls._fresh_until = now + INTERVAL_SECONDS * 0.9
            with suppress(db.Error):
                cls._lists = await reading.run(_render)
        return cls._lists


def _render() -> str:
    # Stripping also makes it a plain string, which msgspec needs.
    return render_to_string("matchmaking/_lobby_lists.html", lobby.public_games()).strip()
