"""All tuning of Python's garbage collector and of its global interpreter lock (GIL)."""

import asyncio
import atexit
import gc
import sys
from typing import Final

_NEVER: Final = 2**31 - 1
_LOOK_EVERY_SECONDS: Final = 5
# About 3 MB.
_FEWEST_NEW_BLOCKS: Final = 30_000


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


async def collect_old_garbage() -> None:
    """Makes the server's full collections, each of which takes 0.2 ms for every open socket.

    Python would make one after so many new objects, though closed sockets leave no garbage. Here
    it waits until the memory that is in use has really grown, by half of what came after start-up.
    """
    at_start = lowest = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_LOOK_EVERY_SECONDS)
        lowest = min(lowest, now := sys.getallocatedblocks())
        if now - lowest > max(_FEWEST_NEW_BLOCKS, (lowest - at_start) // 2):
            gc.collect()
            lowest = sys.getallocatedblocks()
