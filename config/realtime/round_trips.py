"""Measures a socket's round trip: from the `probe` in a pong to the client's `echo` of it."""

import secrets
from statistics import median_low
from typing import Final

FEWEST_SAMPLES: Final = 3
SAMPLES_KEPT: Final = 9
SAMPLES_LAST_SECONDS: Final = 60
_PROBES_KEPT: Final = 16


class RoundTrips:
    """Times are by `time.monotonic`."""

    def __init__(self) -> None:
        self._sent_at: dict[str, float] = {}
        # When each echo came, and how long it had taken.
        self._samples: list[tuple[float, float]] = []

    def new_probe(self, now: float) -> str:
        """It cannot be guessed, so no echo can leave before its pong has arrived."""
        if len(self._sent_at) == _PROBES_KEPT:
            del self._sent_at[next(iter(self._sent_at))]
        probe = secrets.token_urlsafe(9)
        self._sent_at[probe] = now
        return probe

    def take_echo(self, probe: object, now: float) -> bool:
        """Whether it counts: a probe does so once, and only on its own socket."""
        if not isinstance(probe, str) or probe not in self._sent_at:
            return False
        self._samples.append((now, now - self._sent_at.pop(probe)))
        del self._samples[:-SAMPLES_KEPT]
        return True

    def usual_ms(self, now: float) -> int | None:
        """The median of recent samples, which counts steady jitter but not a stall."""
        recent = [took for at, took in self._samples if now - at < SAMPLES_LAST_SECONDS]
        if len(recent) < FEWEST_SAMPLES:
            return None
        return round(1000 * median_low(recent))
