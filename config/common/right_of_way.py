"""Moves come first: other threads stand still while the writer has a batch.

A move lets go of the interpreter dozens of times, and would have to win it back each time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from typing import Final

_CLEAR: Final = Event()
_CLEAR.set()


@contextmanager
def taken() -> Iterator[None]:
    """For the writer, from taking a batch until its answers are on their way."""
    _CLEAR.clear()
    try:
        yield
    finally:
        _CLEAR.set()


def is_taken() -> bool:
    return not _CLEAR.is_set()


def wait(seconds: float) -> None:
    """Until the batch is done, or for so long at most."""
    _CLEAR.wait(seconds)
