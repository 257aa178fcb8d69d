from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Self

from django.db.models import Q

from accounts.models import User
from games.daily import days
from games.daily.models import Kind


@dataclass
class Streak:
    """The days on which somebody finished any of the challenges, hints or not."""

    played: set[date]
    # Whether an attempt from before midnight is still on.
    pending: bool = False

    @classmethod
    def of(cls, user: User | None) -> Self:
        if user is None:
            return cls(set())
        hopeful = user.attempts.filter(Q(order__isnull=False) | Q(is_over=False))
        rows = set(hopeful.exclude(kind=Kind.ARCHIVE).values_list("challenge__date", "is_over"))
        played = {day for day, is_over in rows if is_over}
        return cls(played, pending=(days.today() - days.A_DAY, False) in rows)

    @property
    def has_today(self) -> bool:
        return days.today() in self.played

    @property
    def current(self) -> int:
        """The length of the present streak, which ends only when a whole day goes by unplayed."""
        recent = (days.today() - back * days.A_DAY for back in range(3 if self.pending else 2))
        return next((self._runs[day] for day in recent if day in self._runs), 0)

    @property
    def longest(self) -> int:
        return max(self._runs.values(), default=0)

    @cached_property
    def _runs(self) -> dict[date, int]:
        """For each day played, the length of the streak that ends on it."""
        runs: dict[date, int] = {}
        for day in sorted(self.played):
            runs[day] = runs.get(day - days.A_DAY, 0) + 1
        return runs
