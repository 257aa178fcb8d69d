"""All tuning of Python's garbage collector and of its global interpreter lock (GIL)."""

import atexit
import gc
import sys


def tune_process() -> None:
    """Make the collector run less often. Every process calls this before it imports much."""
    # Looking for garbage as often as Python does slows each start by a fifth, and stalls games.
    # A socket outlives the young collections, and leaves cycles when it closes, so full ones must
    # come too. Python skips those until the old objects have grown by a quarter.
    gc.set_threshold(50_000, 4, 1)
    # Otherwise Python spends a while on the way out, looking for garbage among Django's classes.
    atexit.register(gc.freeze)


def tune_server() -> None:
    """Keep the collector and other threads from stalling games. Call it once start-up is done."""
    # A full collection stalls every game. It need not look again at what is loaded by now.
    gc.freeze()
    # Even a young one takes a millisecond for each thousand objects. Full ones stay as rare.
    gc.set_threshold(2_000, 2, 80)
    # The writer lets go of the GIL at every SQL statement, and waits this long to get it back
    # from a thread that is making a page.
    sys.setswitchinterval(0.0002)
