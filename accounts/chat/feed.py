"""Brings what is said to this process's sockets.

A nudge only names a place, and the messages come from the database, once for all its sockets.
Every few seconds one query finds the places that changed unannounced, so a nudge may be lost.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Final, NamedTuple, Protocol

from django import db
from django.db.models import Sum

from accounts.chat.models import Message
from accounts.chat.places import Carried, Place, carried_into, find_place, said_in
from accounts.models import User
from accounts.social.models import Block
from config.common.commits import after_commit
from config.realtime.broadcasts import Broadcast, broadcast
from config.realtime.layer import local_layer
from config.realtime.threads import reading

LOOK_EVERY_SECONDS: Final = 2
# Nudges that come close together share one look.
REST_SECONDS: Final = 0.1
LATEST: Final = 50
_GROUP: Final = "chat"
_ANY_MESSAGE: Final = "SELECT id FROM chat_message WHERE place = %s LIMIT 1"


class Transcript(NamedTuple):
    """A place's latest messages, oldest first, and all that decides who sees them."""

    # Grows with each one that this process reads.
    number: int
    messages: list[Message]
    # None if there are no messages, or the place is gone.
    place: Place | None
    # By reader's id, the authors whom they block.
    blocks: dict[int, set[int]]
    carried: list[Carried]

    def meant_for(self, user: User | None) -> list[Message]:
        """Without what the user blocks, or was carried here for others. `Access.among` is next."""
        blocked = self.blocks.get(user.pk, ()) if user else ()
        for_others = {each.key for each in self.carried if not each.is_for(user)}
        return [
            each
            for each in self.messages
            if each.author_id not in blocked and each.place not in for_others
        ]


class Listener(Protocol):
    channel_name: str
    transcript_number: int
    # Whether something is held back that the place may release, as at the end of a game.
    awaits_release: bool


@dataclass
class _Feed:
    listeners: set[Listener] = field(default_factory=set)
    # The sum of the messages' ids. The highest would not do, since ids may commit out of order.
    checksum: int = 0
    # The keys of the places from which words are carried here.
    sources: set[str] = field(default_factory=set)
    transcript: Transcript | None = None


_feeds: Final[dict[str, _Feed]] = defaultdict(_Feed)
_numbers: Final = count(1)


def nudge(keys: Iterable[str]) -> None:
    """Call this after changing what these places show. It waits for the commit."""
    news = Broadcast(_GROUP, {"type": "chat.nudge", "keys": list(keys)})
    after_commit(broadcast, [news])


async def watch(key: str, listener: Listener) -> Transcript:
    feed = _feeds[key]
    feed.listeners.add(listener)
    return await _read(key, feed)


async def _read(key: str, feed: _Feed) -> Transcript:
    transcript = await reading.run(read_transcript, key)
    feed.sources |= {each.key for each in transcript.carried}
    return transcript


def forget(key: str, listener: Listener) -> None:
    _feeds[key].listeners.discard(listener)
    if not _feeds[key].listeners:
        del _feeds[key]


def read_transcript(key: str) -> Transcript:
    carried = carried_into(key)
    if not carried and not Message.objects.raw(_ANY_MESSAGE, [key]):
        # As in most games. Composing the queries below would be a third of a socket's cost.
        return Transcript(next(_numbers), [], None, {}, [])
    messages = list(Message.objects.on_show().filter(said_in(key, carried))[:LATEST])[::-1]
    blocks: dict[int, set[int]] = {}
    of_authors = Block.objects.filter(blocked__in={each.author_id for each in messages})
    for reader, author in of_authors.values_list("blocker", "blocked"):
        blocks.setdefault(reader, set()).add(author)
    # The place is loaded last, so that no message is judged by rights that ended before it.
    number = next(_numbers)
    return Transcript(number, messages, find_place(key) if messages else None, blocks, carried)


async def run() -> None:
    layer, nudged = local_layer(), set[str]()
    channel = await layer.new_channel(is_bounded=False)
    await layer.group_add(_GROUP, channel)
    woken = asyncio.Event()

    async def listen() -> None:
        while True:
            nudged.update((await layer.receive(channel))["keys"])
            woken.set()

    async def make_up() -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY_SECONDS)
            with suppress(db.Error):
                nudged.update(await _changed_unannounced())
                woken.set()

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(listen())
        tasks.create_task(make_up())
        while await woken.wait():
            woken.clear()
            keys = [key for key, feed in _feeds.items() if key in nudged or feed.sources & nudged]
            nudged.clear()
            for key in keys:
                await _look(key)
            await asyncio.sleep(REST_SECONDS)


async def _changed_unannounced() -> list[str]:
    keys = set(_feeds).union(*(feed.sources for feed in _feeds.values()))
    checksums = await reading.run(_checksums, list(keys)) if keys else {}
    changed = []
    for key, feed in _feeds.items():
        latest = feed.transcript.number if feed.transcript else 0
        is_owed = any(
            each.awaits_release or each.transcript_number < latest for each in feed.listeners
        )
        checksum = sum(checksums.get(each, 0) for each in (key, *feed.sources))
        if is_owed or feed.checksum != checksum:
            feed.checksum = checksum
            changed.append(key)
    return changed


def _checksums(keys: list[str]) -> dict[str, int]:
    shown = Message.objects.on_show().filter(place__in=keys).order_by()
    return dict(shown.values_list("place").annotate(Sum("id")))


async def _look(key: str) -> None:
    if (feed := _feeds.get(key)) is None:
        return
    try:
        feed.transcript = await _read(key, feed)
    except db.Error:
        # No sum is negative, so the next round tries again.
        feed.checksum = -1
        return
    news = {"type": "chat.changed", "transcript": feed.transcript}
    for listener in list(feed.listeners):
        await local_layer().send(listener.channel_name, news)
