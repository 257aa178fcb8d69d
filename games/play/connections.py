"""Notices when a player's browser has lost its connection to a game, and when it is back.

This is no part of the game: it changes no rule, and nothing of it is stored. Once a second, each
process tells the others which players it has a socket for, and which it knows to have had one.
Somebody who plays only through a token is therefore never missed.
"""

import asyncio
import time
from collections import defaultdict
from typing import Final, Protocol, TypeAlias

from django.conf import settings

from config.common.redis_guard import guard_of
from config.realtime.census import Census
from config.realtime.layer import local_layer

INTERVAL_SECONDS: Final = 1
# A reload or a blip is over sooner.
LOST_AFTER_SECONDS: Final = 4
# A page pings every 5 seconds. A phone that loses its signal closes nothing, but falls silent.
SILENT_AFTER_SECONDS: Final = 11
# How long a game with no socket is remembered, so that a reload does not forget who is missing.
KEPT_SECONDS: Final = 30

# A game's id and a user's.
Attendee: TypeAlias = tuple[str, int]

# Who is connected, and who has been.
_census: Final = Census[tuple[set[Attendee], set[Attendee]]]("connections", lasts_seconds=6)


class Follower(Protocol):
    channel_name: str
    # The user's id, if this is the browser of somebody who has a seat.
    player_id: int | None
    # By `time.monotonic`. Infinite for a client that has never pinged, since it need not.
    pinged_at: float
    wants_connections: bool
    # The ids that this socket was last told, if any.
    lost: list[int] | None


class Connections:
    """What one process knows."""

    def __init__(self) -> None:
        self._followers: dict[str, set[Follower]] = defaultdict(set)
        self._followed_at: dict[str, float] = {}
        # When each was last known to be connected, to any process.
        self._seen_at: dict[Attendee, float] = {}

    def watch(self, game_id: str, follower: Follower) -> None:
        self._followers[game_id].add(follower)

    def forget(self, game_id: str, follower: Follower) -> None:
        self._followers[game_id].discard(follower)
        if not self._followers[game_id]:
            del self._followers[game_id]

    async def run(self) -> None:
        while True:
            await asyncio.sleep(INTERVAL_SECONDS)
            if self._followers or self._followed_at:
                await self.look(time.monotonic())

    async def look(self, now: float) -> None:
        own = {
            (game_id, each.player_id)
            for game_id, followers in self._followers.items()
            for each in followers
            if each.player_id and now - each.pinged_at < SILENT_AFTER_SECONDS
        }
        connected, known = await asyncio.to_thread(_compare, own, own | self._seen_at.keys())
        self._followed_at = {
            game_id: at for game_id, at in self._followed_at.items() if now - at < KEPT_SECONDS
        } | dict.fromkeys(self._followers, now)
        self._seen_at = {
            place: now if place in connected else self._seen_at.get(place, now)
            for place in known
            if place[0] in self._followed_at
        }
        await self._tell_followers(now)

    async def _tell_followers(self, now: float) -> None:
        lost = defaultdict(list)
        for (game_id, user_id), at in self._seen_at.items():
            if now - at > LOST_AFTER_SECONDS:
                lost[game_id].append(user_id)
        for game_id, followers in self._followers.items():
            ids = sorted(lost.get(game_id, ()))
            for each in followers:
                if each.wants_connections and each.lost != ids:
                    message = {"type": "connections.changed", "lost": ids}
                    await local_layer().send(each.channel_name, message)


def connected_now() -> set[Attendee]:
    """Whose browsers are at their games just now, on the whole site."""
    return set().union(*(connected for connected, _ in _census.entries()))


def _compare(connected: set[Attendee], known: set[Attendee]) -> tuple[set[Attendee], set[Attendee]]:
    """From this process's two sets to those of the whole site."""
    _census.publish((connected, known))
    entries = _census.entries()
    known = known.union(*(theirs for _, theirs in entries))
    if settings.REDIS_URL and guard_of(settings.REDIS_URL).is_away:
        # The other workers cannot be heard, which says nothing about their players.
        return known, known
    return connected.union(*(theirs for theirs, _ in entries)), known


connections: Final = Connections()
