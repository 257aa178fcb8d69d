"""Long work that writes, done so that games play on meanwhile."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

_T = TypeVar("_T")


def giving_way(steps: Iterable[_T]) -> Iterator[_T]:
    """Rests after each step for as long as it took.

    SQLite keeps no queue for its lock, so a move would not get in between one step and the next.
    """
    for step in steps:
        began = time.perf_counter()
        yield step
        time.sleep(time.perf_counter() - began)
