"""All tuning of Python's garbage collector and of its global interpreter lock (GIL)."""

import asyncio
import atexit
import gc
import sys
from collections.abc import Callable
from time import monotonic
from typing import Any, Final

from config.common.request_size import Application, Receive

_NEVER: Final = 2**31 - 1
_LOOK_EVERY_SECONDS: Final = 5
# About 3 MB.
_FEWEST_NEW_BLOCKS: Final = 30_000
# About three times what it takes itself.
_BLOCKS_FOR_A_SOCKET: Final = 750
_FEW_SOCKETS: Final = 200
# Python's middle generation: the objects that have survived one collection.
_MIDDLE: Final = 1
# Among requests, Python looks at that generation after so many young collections, and not 2.
# That is time enough for a gap to come. More would make the one stall too long.
_YOUNG_COLLECTIONS_AMONG_REQUESTS: Final = 8
# Such as a download. It grows old in any case, so nothing waits for its end.
_LONG_REQUEST_SECONDS: Final = 2


def tune_process() -> None:
    """Make the collector run less often. Every process calls this before it imports much."""
    # Looking for garbage as often as Python does slows each start by a fifth, and stalls games.
    # Full collections must come too. Python skips them until the old objects have grown a quarter.
    gc.set_threshold(50_000, 4, 1)
    # Otherwise Python spends a while on the way out, looking for garbage among Django's classes.
    atexit.register(gc.freeze)


def tune_server() -> None:
    """Keep the collector and other threads from stalling games. Call it once start-up is done."""
    # A full collection stalls every game. It need not look again at what is loaded by now.
    gc.freeze()
    # Even a young one takes a millisecond for each thousand objects.
    gc.set_threshold(2_000, 2, _NEVER)
    # The writer lets go of the GIL at every SQL statement, and waits this long to get it back
    # from a thread that is making a page.
    sys.setswitchinterval(0.0002)


def has_a_middle_generation() -> bool:
    """Some releases of Python 3.14 have only young and old objects, and no third threshold."""
    return gc.get_threshold()[2] > 0


class CollectingBetweenRequests:
    """Keeps the remains of requests young, so that they call for no full collection.

    Django's objects for a request refer to each other, so only the collector can free them. Those
    that are in use when it looks at the middle generation count as old from then on. So this
    looks when a request arrives and no other is under way, and puts that off while one is.
    Requests that overlap without a gap gain little.
    """

    def __init__(self, application: Application) -> None:
        self.application = application
        # When each request that is under way began, the newest last.
        self._began: dict[object, float] = {}
        self._usual_thresholds = gc.get_threshold()

    async def __call__(self, scope: Any, receive: Receive, send: Any) -> None:
        if not has_a_middle_generation():
            await self.application(scope, receive, send)
            return
        _objects, young_collections_since, _middle_collections = gc.get_count()
        if young_collections_since and self._is_quiet():
            gc.collect(_MIDDLE)
        if not self._began:
            young, _middle, old = self._usual_thresholds = gc.get_threshold()
            gc.set_threshold(young, _YOUNG_COLLECTIONS_AMONG_REQUESTS, old)
        self._began[request := object()] = monotonic()
        try:
            await self.application(scope, receive, send)
        finally:
            del self._began[request]
            if not self._began:
                gc.set_threshold(*self._usual_thresholds)

    def _is_quiet(self) -> bool:
        newest = next(reversed(self._began.values()), None)
        return newest is None or monotonic() - newest >= _LONG_REQUEST_SECONDS


def _is_worth_collecting(new_blocks: int, sockets: int) -> bool:
    """A full collection stalls every game for up to 0.4 ms a socket, so a crowd puts it off."""
    return new_blocks > _FEWEST_NEW_BLOCKS + _BLOCKS_FOR_A_SOCKET * max(0, sockets - _FEW_SOCKETS)


async def collect_old_garbage(count_sockets: Callable[[], int]) -> None:
    """Makes the server's full collections, when the memory in use has grown.

    Python would make one after so many new objects, though sockets leave no garbage.
    """
    lowest = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_LOOK_EVERY_SECONDS)
        lowest = min(lowest, now := sys.getallocatedblocks())
        if _is_worth_collecting(now - lowest, count_sockets()):
            gc.collect()
            lowest = sys.getallocatedblocks()
