"""The time by which games are played, published and closed.

The wall clock can be set at any moment, by a person or by a time server. So a server compares it
with a clock that nobody can set. The difference between the two is the *offset*, which changes only
when the wall clock is stepped.

- A step back is followed at once.
- A step forward is followed only once it has lasted, since what it ends cannot be taken back.
- A game stores the offset under which its times were read. After a step, the write path moves
  those times by as much, so the game neither stands still nor runs out.
"""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from threading import Lock
from typing import Final, NamedTuple

from django.utils import timezone

# A smaller change of the offset is drift, or a small difference between two hosts.
SMALLEST_STEP_MS: Final = 2000
BELIEVE_STEP_FORWARD_AFTER_MS: Final = 10 * 60_000

_EPOCH: Final = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND: Final = timedelta(milliseconds=1)


def _wall_ms() -> int:
    return (timezone.now() - _EPOCH) // _MILLISECOND


def _steady_ms() -> int:
    """Unlike `time.monotonic` on Linux and macOS, this goes on while a laptop sleeps."""
    for name in ("CLOCK_BOOTTIME", "CLOCK_MONOTONIC"):
        if hasattr(time, name):
            return time.clock_gettime_ns(getattr(time, name)) // 1_000_000
    return time.monotonic_ns() // 1_000_000


class Reading(NamedTuple):
    now_ms: int
    # 0 in a process that does not watch for steps.
    offset: int = 0
    earlier_offsets: tuple[int, ...] = ()

    def step_since(self, offset: int) -> int:
        """By how many ms the clock has been stepped since this process had that offset."""
        was_ours = any(_is_same(offset, each) for each in self.earlier_offsets)
        return self.offset - offset if was_ours and not _is_same(offset, self.offset) else 0


class Clock:
    def __init__(self) -> None:
        self._steady_ms: Callable[[], int] | None = None
        self._lock = Lock()
        self._offset = 0
        self._earlier_offsets: tuple[int, ...] = ()
        self._ahead_since: int | None = None

    def watch_for_steps(self, steady_ms: Callable[[], int] = _steady_ms) -> None:
        """Start to notice steps. A server or worker does, and a short command does not."""
        if self._steady_ms is None:
            self._offset = _wall_ms() - steady_ms()
            self._steady_ms = steady_ms

    def read(self) -> Reading:
        if self._steady_ms is None:
            return Reading(_wall_ms())
        with self._lock:
            # Steady clock first: a pause before the next line then looks like a harmless step
            # ahead.
            steady = self._steady_ms()
            self._follow(_wall_ms() - steady, steady)
            return Reading(steady + self._offset, self._offset, self._earlier_offsets)

    def _follow(self, offset: int, steady: int) -> None:
        if offset > self._offset + SMALLEST_STEP_MS:
            self._ahead_since = steady if self._ahead_since is None else self._ahead_since
            if steady < self._ahead_since + BELIEVE_STEP_FORWARD_AFTER_MS:
                return
        if not _is_same(offset, self._offset):
            self._earlier_offsets += (self._offset,)
        self._offset, self._ahead_since = offset, None


def _is_same(offset: int, other: int) -> bool:
    return abs(offset - other) <= SMALLEST_STEP_MS


site_clock = Clock()


def now_ms() -> int:
    return site_clock.read().now_ms


def now() -> datetime:
    return _EPOCH + now_ms() * _MILLISECOND
