"""Finds sockets that are behind their game, as when Redis is away or a worker has died."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from typing import Final, Protocol

from channels.layers import channel_layers
from django import db

from config.realtime.threads import reading
from games.play import store

INTERVAL_SECONDS: Final = 0.5


class Follower(Protocol):
    seq: int
    channel_name: str


_followers: Final[dict[str, set[Follower]]] = defaultdict(set)


def watch(game_id: str, follower: Follower) -> None:
    _followers[game_id].add(follower)


def forget(game_id: str, follower: Follower) -> None:
    _followers[game_id].discard(follower)
    if not _followers[game_id]:
        del _followers[game_id]


async def run() -> None:
    layer = channel_layers["default"]
    while True:
        await asyncio.sleep(INTERVAL_SECONDS)
        if not _followers:
            continue
        with suppress(db.Error):
            latest = await reading.run(store.current_seqs, list(_followers))
            # An update that is on its way is better than ours, since it has the events.
            await asyncio.sleep(INTERVAL_SECONDS)
            for game_id, seq in latest.items():
                for behind in [each for each in _followers.get(game_id, ()) if each.seq < seq]:
                    await layer.send(behind.channel_name, {"type": "catch.up", "seq": seq})
