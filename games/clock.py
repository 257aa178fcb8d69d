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
from datetime import datetime
from threading import Lock
from typing import Final, NamedTuple

from django.utils import timezone

from games.rules.state import State
from games.rules.times import to_datetime, to_ms

# A smaller change of the offset is drift, or a small difference between two hosts.
SMALLEST_STEP_MS: Final = 2000
BELIEVE_STEP_FORWARD_AFTER_MS: Final = 10 * 60_000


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

    def step_since(self, state: State) -> int:
        """How far the clock was stepped since this game last changed, in milliseconds."""
        stored = state.clock_offset
        was_ours = any(_is_same(stored, each) for each in self.earlier_offsets)
        if was_ours and not _is_same(stored, self.offset) and not state.is_over:
            return self.offset - stored
        # A step that this process did not see, as during a restart: go on from the last change.
        behind = self.now_ms - state.changed_at
        return behind if behind < -SMALLEST_STEP_MS else 0


class Clock:
    def __init__(self) -> None:
        self._steady_ms: Callable[[], int] | None = None
        self._lock = Lock()
        self._offset = 0
        self._earlier_offsets: tuple[int, ...] = ()
        self._ahead_since: int | None = None

    def watch_for_steps(self, steady_ms: Callable[[], int] = _steady_ms) -> None:
        """For a process that runs for long. A short command takes the wall clock as it is."""
        if self._steady_ms is None:
            self._offset = to_ms(timezone.now()) - steady_ms()
            self._steady_ms = steady_ms

    def read(self) -> Reading:
        if self._steady_ms is None:
            return Reading(to_ms(timezone.now()))
        with self._lock:
            # In this order, a pause between the two looks like a step forward, which is ignored.
            steady = self._steady_ms()
            self._follow(to_ms(timezone.now()) - steady, steady)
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
    return to_datetime(now_ms())
