"""A streak holds while it is unbroken by the site's calendar, or by the player's own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.models import User
from games.daily import days
from games.daily.models import Kind


class Play(NamedTuple):
    """An attempt that was finished, or still may be."""

    began_at: datetime
    site_day: date
    time_zone: str
    is_over: bool

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone) if self.time_zone else timezone.get_default_timezone()

    @property
    def own_day(self) -> date:
        return self.began_at.astimezone(self.zone).date() if self.time_zone else self.site_day


@dataclass(frozen=True)
class Run:
    """Days in a row, in one calendar."""

    length: int
    last_day: date
    zone: ZoneInfo

    @property
    def due_at(self) -> datetime:
        return days.ends_in(self.zone, self.last_day)

    @property
    def ends_at(self) -> datetime:
        return days.ends_in(self.zone, self.last_day + days.A_DAY)


@dataclass
class Streak:
    """The days on which somebody finished any of the challenges, hints or not."""

    # In the site's calendar.
    played: set[date]
    # Whether an attempt from before the site's midnight is still on.
    pending: bool = False
    # The earliest first.
    plays: Sequence[Play] = ()

    @classmethod
    def of(cls, user: User | None) -> Self:
        if user is None:
            return cls(set())
        hopeful = user.attempts.filter(Q(order__isnull=False) | Q(is_over=False))
        rows = hopeful.exclude(kind=Kind.ARCHIVE).values_list(
            "game__created_at", "challenge__date", "time_zone", "is_over"
        )
        return cls.after(map(Play._make, rows))

    @classmethod
    def after(cls, plays: Iterable[Play]) -> Self:
        in_order, yesterday = sorted(plays), days.today() - days.A_DAY
        played = {play.site_day for play in in_order if play.is_over}
        pending = any(play.site_day == yesterday and not play.is_over for play in in_order)
        return cls(played, pending, in_order)

    @property
    def has_today(self) -> bool:
        return days.today() in self.played

    @property
    def current(self) -> int:
        """The length of the present streak, which ends only when a whole day goes by unplayed."""
        return self._best.length if self._best else 0

    @property
    def longest(self) -> int:
        runs = [*self._site_runs.values(), *(run for _, run in self._own_runs)]
        return max((run.length for run in runs), default=0)

    @property
    def ends_at(self) -> datetime | None:
        """An attempt that begins before this keeps the streak, once it is finished."""
        return self._best.ends_at if self._best else None

    @property
    def is_due(self) -> bool:
        """Whether a day has begun, of the player's or of the streak's, that is not yet played."""
        return any(run and run.due_at <= timezone.now() for run in (self._best, self._own_run))

    @property
    def is_overdue(self) -> bool:
        """Whether it hangs on an attempt that began in time, and is still on."""
        return self.ends_at is not None and self.ends_at <= timezone.now()

    @cached_property
    def bridged(self) -> set[date]:
        """The site's days that were missed while the player's own calendar kept the streak."""
        return {
            before.site_day + days.A_DAY
            for (before, run), (play, _) in zip(self._own_runs, self._own_runs[1:], strict=False)
            if play.began_at < run.ends_at and play.site_day > before.site_day + days.A_DAY
        }

    @cached_property
    def _best(self) -> Run | None:
        runs = filter(None, (self._site_run, self._own_run))
        return max(runs, key=lambda run: (run.length, run.ends_at), default=None)

    @property
    def _site_run(self) -> Run | None:
        recent = (days.today() - back * days.A_DAY for back in range(3 if self.pending else 2))
        return next((self._site_runs[day] for day in recent if day in self._site_runs), None)

    @property
    def _own_run(self) -> Run | None:
        if not self._own_runs:
            return None
        run, now = self._own_runs[-1][1], timezone.now()
        still_on = (
            play.began_at
            for play in self.plays
            if not play.is_over and now < days.closes_at(play.site_day)
        )
        return run if min([now, *still_on]) < run.ends_at else None

    @cached_property
    def _site_runs(self) -> dict[date, Run]:
        """For each day played, the run that ends on it."""
        runs: dict[date, Run] = {}
        for day in sorted(self.played):
            before = runs.get(day - days.A_DAY)
            runs[day] = Run(
                before.length + 1 if before else 1, day, timezone.get_default_timezone()
            )
        return runs

    @cached_property
    def _own_runs(self) -> list[tuple[Play, Run]]:
        """Each finished play, with the run that ends on it.

        The next must begin in time by the zone of the one before, so no later change of zone
        mends a gap or makes one. No date counts twice, so going to and fro adds nothing.
        """
        runs: list[tuple[Play, Run]] = []
        run, counted = None, date.min
        for play in (each for each in self.plays if each.is_over):
            if run is None or play.began_at >= run.ends_at:
                run, counted = Run(1, play.own_day, play.zone), play.own_day
            elif play.own_day > counted:
                run, counted = Run(run.length + 1, play.own_day, play.zone), play.own_day
            else:
                # Somebody who has flown west has the same day again, and it ends later.
                again = Run(run.length, play.own_day, play.zone)
                run = max(run, again, key=lambda each: each.ends_at)
            runs.append((play, run))
        return runs
