"""Tells people what waits for them, on whatever page they have open.

A notice is never stored: it is read from the challenge or the game that it is about. Each process
asks the apps for all that hold, after a nudge and in any case every few seconds. So a lost nudge is
made up for, and the cost does not grow with the number of idle sockets.
"""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from typing import Any, Final, NamedTuple, TypeAlias

from django import db
from django.dispatch import Signal

from config.common.clock import now_ms
from config.common.commits import after_commit
from config.realtime.broadcasts import Broadcast, broadcast
from config.realtime.layer import local_layer
from config.realtime.threads import polling

LOOK_EVERY_SECONDS: Final = 3
# Nudges that come close together share one look.
REST_SECONDS: Final = 0.1
# While a thousand are called, a look takes a while. It then rests for so many times as long.
_REST_FOR_WORK: Final = 8
_LONGEST_REST_SECONDS: Final = 1
_GROUP: Final = "notices"
_NUDGE: Final = {"type": "notices.nudge"}

# Receivers return every `Notice` that holds just now, for the whole site, with a query or two.
# If `user_id` is not None, only that person's are wanted, and a receiver may leave out the rest.
notices_requested = Signal()


class Notice(NamedTuple):
    user_id: int
    # The same for as long as the notice holds, such as "challenge-12".
    id: str
    kind: str
    # Codes and names, which are the same in every language.
    fields: dict[str, Any]
    # Where a crowd is called at once: when it is this person's turn to come, by `now_ms`.
    turn_at: int = 0

    def message(self) -> dict[str, Any]:
        message = {"type": "notice", "id": self.id, "kind": self.kind, **self.fields}
        wait_ms = self.turn_at - now_ms()
        return message | {"wait_ms": wait_ms} if wait_ms > 0 else message


# One person's notices, by their ids.
Notices: TypeAlias = dict[str, Notice]

# Both by user id: the channels of this process's sockets, and what held at the last look.
_channels: Final[dict[int, set[str]]] = defaultdict(set)
_holding: Final[dict[int, Notices]] = {}


def nudge() -> None:
    """Call this after changing anything that a notice is about. It waits for the commit."""
    after_commit(broadcast, [Broadcast(_GROUP, _NUDGE)])


def all_notices(user_id: int | None = None) -> dict[int, Notices]:
    found: dict[int, Notices] = {}
    answers: list[Any] = notices_requested.send(Notice, user_id=user_id)
    for _receiver, notices in answers:
        for notice in notices:
            found.setdefault(notice.user_id, {})[notice.id] = notice
    return found


def read_for(user_id: int) -> list[Notice]:
    """Straight from the database, since this process may not have looked yet."""
    return list(all_notices(user_id).get(user_id, {}).values())


def holding_for(user_id: int) -> Notices:
    return _holding.get(user_id, {})


async def watch(user_id: int, channel: str) -> None:
    is_first = not _channels
    _channels[user_id].add(channel)
    if is_first:
        await local_layer().group_send(_GROUP, _NUDGE)


def forget(user_id: int, channel: str) -> None:
    _channels[user_id].discard(channel)
    if not _channels[user_id]:
        del _channels[user_id]
    if not _channels:
        # Nobody looks while there is no socket, so it would go stale.
        _holding.clear()


async def run() -> None:
    layer, nudged = local_layer(), asyncio.Event()
    channel = await layer.new_channel()
    await layer.group_add(_GROUP, channel)

    async def listen() -> None:
        while await layer.receive(channel):
            nudged.set()

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(listen())
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(nudged.wait(), LOOK_EVERY_SECONDS)
            nudged.clear()
            began = time.monotonic()
            if _channels:
                with suppress(db.Error):
                    await _look()
            earned = min(_REST_FOR_WORK * (time.monotonic() - began), _LONGEST_REST_SECONDS)
            await asyncio.sleep(max(REST_SECONDS, earned))


async def _look() -> None:
    now = await polling.run(all_notices)
    if not _channels:
        # The last socket closed meanwhile: see `forget`.
        return
    changed = [user for user in _holding.keys() | now.keys() if _holding.get(user) != now.get(user)]
    _holding.clear()
    _holding.update(now)
    for user_id in changed:
        for channel in _channels.get(user_id, ()):
            await local_layer().send(channel, {"type": "notices.changed"})
