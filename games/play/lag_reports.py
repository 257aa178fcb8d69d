"""Decides when a socket's round trip is written to its game, so that few echoes cost a write."""

import secrets
from typing import Final

from django.conf import settings

from games.rules.commands import ReportLag
from games.rules.lag import LASTS_MS

SMALLEST_CHANGE_MS: Final = 5
RENEW_AFTER_SECONDS: Final = LASTS_MS / 1000 * 2 / 3


class LagReporter:
    def __init__(self) -> None:
        self._socket = secrets.randbits(31)
        # What the game was last told, and when, by `time.monotonic`.
        self._told_ms: int | None = None
        self._told_at = 0.0

    def report(self, ms: int | None, now: float) -> ReportLag | None:
        """None if the game knows enough already."""
        cap, told = settings.LAG_MS, self._told_ms
        if ms is None or not cap:
            return None
        is_known = told is not None and abs(min(ms, cap) - min(told, cap)) < SMALLEST_CHANGE_MS
        if is_known and now < self._told_at + RENEW_AFTER_SECONDS:
            return None
        self._told_ms, self._told_at = ms, now
        return ReportLag(self._socket, ms, cap)

    def withdrawal(self) -> ReportLag | None:
        return None if self._told_ms is None else ReportLag(self._socket)

    def forget(self) -> None:
        """For when the game does not have the last report."""
        self._told_ms = None
