from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Self

from accounts.models import User
from games.daily import days
from games.daily.models import Kind


@dataclass
class Streak:
    """The days on which somebody finished any of the challenges, hints or not."""

    played: set[date]

    @classmethod
    def of(cls, user: User | None) -> Self:
        if user is None:
            return cls(set())
        finished = user.attempts.filter(order__isnull=False).exclude(kind=Kind.ARCHIVE)
        return cls(set(finished.values_list("challenge__date", flat=True).distinct()))

    @property
    def has_today(self) -> bool:
        return days.today() in self.played

    @property
    def current(self) -> int:
        """It lasts until a whole day has gone by unplayed."""
        return self._runs.get(days.today()) or self._runs.get(days.today() - days.A_DAY, 0)

    @property
    def longest(self) -> int:
        return max(self._runs.values(), default=0)

    @cached_property
    def _runs(self) -> dict[date, int]:
        """For each day played, how many in a row it made."""
        runs: dict[date, int] = {}
        for day in sorted(self.played):
            runs[day] = runs.get(day - days.A_DAY, 0) + 1
        return runs
