"""Who is online, which is whoever has a personal socket open.

Each process keeps one entry in the cache with its own people, and renews it every few seconds. So
presence writes nothing to the database, and the people of a killed process drop out by themselves.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Collection
from typing import Final

from django.db.models import Q

from accounts import privacy
from accounts.models import User
from config.realtime.census import Census

INTERVAL_SECONDS: Final = 0.5
RENEW_AFTER_SECONDS: Final = 4
LASTS_SECONDS: Final = 15
# Going from one page to the next closes a socket and opens another.
LINGER_SECONDS: Final = 5

_census: Final = Census[frozenset[int]]("presence", LASTS_SECONDS)
_sockets: Final[Counter[int]] = Counter()


def online() -> frozenset[int]:
    """The ids of the users on the whole site, those who hide it included."""
    return frozenset().union(*_census.entries())


def hidden_among(user_ids: Collection[int], *, from_the_public: bool = False) -> set[int]:
    """Those who must not be shown as online or playing: they hide it, or are banned."""
    if not user_ids:
        return set()
    hiding = Q(preferences__hide_online=True) | Q(is_active=False)
    if from_the_public:
        hiding |= ~privacy.seen_by(None)
    return set(User.objects.filter(hiding, pk__in=user_ids).values_list("pk", flat=True))


def arrive(user_id: int) -> None:
    _sockets[user_id] += 1


def leave(user_id: int) -> None:
    asyncio.get_running_loop().call_later(LINGER_SECONDS, _forget, user_id)


def _forget(user_id: int) -> None:
    _sockets[user_id] -= 1
    if not _sockets[user_id]:
        del _sockets[user_id]


async def run() -> None:
    published, renew_at = frozenset[int](), 0.0
    while True:
        await asyncio.sleep(INTERVAL_SECONDS)
        here = frozenset(_sockets)
        if here != published or (here and time.monotonic() >= renew_at):
            await asyncio.to_thread(publish, here)
            # A change is published twice, in case another process overwrote it: see `Census`.
            wait = RENEW_AFTER_SECONDS if here == published else 0
            published, renew_at = here, time.monotonic() + wait


def publish(user_ids: frozenset[int]) -> None:
    _census.publish(user_ids)
