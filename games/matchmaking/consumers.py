"""The lobby's socket, which sends its lists as HTML whenever they change."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import ClassVar, Final

from django import db
from django.template.loader import render_to_string
from django.utils import translation

from accounts.consumers import SiteConsumer
from config.realtime.threads import reading
from games.matchmaking import lobby

INTERVAL_SECONDS: Final = 1


class LobbyConsumer(SiteConsumer):
    """Polls for the lists, so that moves need not notify it. A process's sockets share a query."""

    # Both by language: how many sockets read it, and the HTML.
    _readers: ClassVar[Counter[str]] = Counter()
    _lists: ClassVar[dict[str, str]] = {}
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
        with suppress(OSError), self._counted_as_reader(self.language):
            while True:
                if (lists := (await self._current_lists()).get(self.language, sent)) != sent:
                    await self.send_json({"type": "lobby", "html": lists})
                    sent = lists
                await asyncio.sleep(INTERVAL_SECONDS)

    @classmethod
    @contextmanager
    def _counted_as_reader(cls, language: str) -> Iterator[None]:
        if not cls._readers[language]:
            # The first reader of a language should not have to wait for the next poll.
            cls._fresh_until = 0
        cls._readers[language] += 1
        try:
            yield
        finally:
            cls._readers[language] -= 1

    @classmethod
    async def _current_lists(cls) -> dict[str, str]:
        now = asyncio.get_running_loop().time()
        if now >= cls._fresh_until:
            cls._fresh_until = now + INTERVAL_SECONDS * 0.9
            in_use = [language for language, sockets in cls._readers.items() if sockets]
            with suppress(db.Error):
                cls._lists = await reading.run(_render, in_use)
        return cls._lists


def _render(languages: list[str]) -> dict[str, str]:
    games, lists = lobby.public_games(), {}
    for language in languages:
        with translation.override(language):
            # Stripping also makes it a plain string, which msgspec needs.
            lists[language] = render_to_string("matchmaking/_lobby_lists.html", games).strip()
    return lists
