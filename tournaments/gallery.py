"""Keeps the overviews of an event up to date, for all who have one open on this process.

A change is read and rendered once, and then handed round a few sockets at a time. The more there
are, the longer the rest before the next, so that a crowd costs about the same whatever its size.
"""

import asyncio
import logging
import time
from contextlib import suppress
from contextvars import Context
from typing import Any, Final, NamedTuple

from django import db
from django.utils import translation

from config.realtime.layer import local_layer
from config.realtime.threads import polling
from tournaments import overview
from tournaments.models import Tournament
from tournaments.overview import Overview

logger = logging.getLogger(__name__)

VIEWERS_A_SECOND: Final = 100
SHORTEST_REST_SECONDS: Final = 0.5
# News can be lost while Redis is away.
LOOK_EVERY_SECONDS: Final = 5
_AT_ONCE: Final = 4
_SECONDS_BETWEEN: Final = 0.005
# How much longer than a reading took it rests, at least.
_REST_FOR_WORK: Final = 8


class Edition(NamedTuple):
    overview: Overview
    # By language.
    states: dict[str, str]
    made_at: float


class Gallery:
    def __init__(self, event_id: str) -> None:
        self.event_id = event_id
        # The language of each viewer's channel.
        self.viewers: dict[str, str] = {}
        self.edition: Edition | None = None
        self.is_gone = False
        self._has_changed, self._is_urgent = asyncio.Event(), asyncio.Event()
        self._has_changed.set()
        # It outlives the socket that happened to come first, and takes nothing from it.
        self._task = asyncio.create_task(self._run(), context=Context())

    def add(self, channel: str, language: str) -> None:
        self.viewers[channel] = language
        if self.edition and language not in self.edition.states:
            self._has_changed.set()

    def remove(self, channel: str) -> None:
        del self.viewers[channel]
        if not self.viewers:
            self._task.cancel()
            del _galleries[self.event_id]

    async def _run(self) -> None:
        layer, group = local_layer(), f"event.{self.event_id}"
        channel = await layer.new_channel()
        await layer.group_add(group, channel)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._listen(channel))
                while True:
                    await self._serve_a_change()
        finally:
            await layer.group_discard(group, channel)
            layer.close_channel(channel)

    async def _listen(self, channel: str) -> None:
        while message := await local_layer().receive(channel):
            self._has_changed.set()
            if self.edition and _begins_a_stage(message["news"], self.edition.overview):
                self._is_urgent.set()

    async def _serve_a_change(self) -> None:
        await _wait(self._has_changed, LOOK_EVERY_SECONDS)
        self._has_changed.clear()
        self._is_urgent.clear()
        began, before = time.monotonic(), self.edition
        try:
            with suppress(db.Error):
                languages = set(self.viewers.values())
                self.edition = await polling.run(_read, self.event_id, languages, before)
                self.is_gone = self.edition is None
        except Exception:
            logger.exception("The overview of tournament %s failed", self.event_id)
        work = time.monotonic() - began
        if self.edition is before and not self.is_gone:
            await asyncio.sleep(SHORTEST_REST_SECONDS)
            return
        await self._hand_round()
        rest = max(
            len(self.viewers) / VIEWERS_A_SECOND, min(_REST_FOR_WORK * work, LOOK_EVERY_SECONDS / 2)
        )
        await _wait(self._is_urgent, max(SHORTEST_REST_SECONDS, began + rest - time.monotonic()))

    async def _hand_round(self) -> None:
        for number, channel in enumerate(list(self.viewers), start=1):
            await local_layer().send(channel, {"type": "overview.changed"})
            if number % _AT_ONCE == 0:
                await asyncio.sleep(_SECONDS_BETWEEN)


_galleries: Final[dict[str, Gallery]] = {}


def join(event_id: str, channel: str, language: str) -> Gallery:
    if event_id not in _galleries:
        _galleries[event_id] = Gallery(event_id)
    gallery = _galleries[event_id]
    gallery.add(channel, language)
    return gallery


def _read(event_id: str, languages: set[str], before: Edition | None) -> Edition | None:
    if (event := Tournament.objects.filter(id=event_id).first()) is None:
        return None
    is_same = before is not None and before.overview.event.version == event.version
    if before and is_same and languages <= before.states.keys():
        return before
    shared, states = before.overview if before and is_same else overview.of(event), {}
    for language in languages:
        with translation.override(language):
            shared.parts()
            states[language] = shared.state()
    return Edition(shared, states, time.monotonic())


def _begins_a_stage(news: dict[str, Any], shown: Overview) -> bool:
    last = shown.page.last
    return news["status"] != shown.event.status or bool(last and news["round"] != last.number)


async def _wait(signal: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(signal.wait(), seconds)
