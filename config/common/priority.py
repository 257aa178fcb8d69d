import os
import sys


def lower() -> None:
    """Let the calling thread have a core only as far as live games leave one."""
    # Only on Linux does a thread have a priority of its own.
    if sys.platform == "linux":
        os.nice(10)
