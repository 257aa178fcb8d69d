"""Long work that writes, done so that games play on meanwhile."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from config.common import turns

_T = TypeVar("_T")


def paced(steps: Iterable[_T]) -> Iterator[_T]:
    """Rests after each step for as long as it took.

    That is for the moves of other processes, which SQLite keeps no queue for.
    """
    for step in steps:
        began = time.perf_counter()
        yield step
        with turns.stepping_aside():
            time.sleep(time.perf_counter() - began)
