"""Where a process keeps its own counts for rate limits.

The library's `MemoryStorage` starts a thread for nearly every count, which then reads all the keys,
and it raises if two threads count at the same moment.
"""

import time
from threading import Lock
from typing import Final, NamedTuple

from limits.storage import Storage

FEWEST_TO_SWEEP: Final = 1000


class _Window(NamedTuple):
    uses: int = 0
    ends_at: float = 0


class ProcessCounters(Storage):
    def __init__(self) -> None:
        super().__init__()
        self._lock = Lock()
        self._windows: dict[str, _Window] = {}
        self._sweep_at_size = FEWEST_TO_SWEEP

    @property
    def base_exceptions(self) -> tuple[type[Exception], ...]:
        return ()

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        with self._lock:
            if len(self._windows) >= self._sweep_at_size:
                self._sweep()
            uses, ends_at = self._open_window(key)
            self._windows[key] = _Window(uses + amount, ends_at or time.time() + expiry)
            return uses + amount

    def get(self, key: str) -> int:
        return self._open_window(key).uses

    def get_expiry(self, key: str) -> float:
        return self._open_window(key).ends_at or time.time()

    def check(self) -> bool:
        return True

    def clear(self, key: str) -> None:
        with self._lock:
            self._windows.pop(key, None)

    def reset(self) -> int:
        """Forget everything, and return how many keys were kept."""
        with self._lock:
            kept, self._windows = self._windows, {}
            return len(kept)

    def _open_window(self, key: str) -> _Window:
        window = self._windows.get(key)
        return window if window and window.ends_at > time.time() else _Window()

    def _sweep(self) -> None:
        """Runs whenever the keys have doubled, so its cost for each count does not grow."""
        now = time.time()
        self._windows = {key: each for key, each in self._windows.items() if each.ends_at > now}
        self._sweep_at_size = max(FEWEST_TO_SWEEP, 2 * len(self._windows))
