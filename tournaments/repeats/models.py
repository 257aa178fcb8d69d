from datetime import date, datetime
from itertools import islice
from typing import TYPE_CHECKING, Final, Self
from uuid import UUID, uuid4, uuid5

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from tournaments.repeats import dates

if TYPE_CHECKING:
    from tournaments.models import Tournament

DATES_AHEAD: Final = 12


class Repeat(models.TextChoices):
    WEEKLY = "weekly", gettext_lazy("Every week")
    MONTHLY = "monthly", gettext_lazy("Every month")


class Stopped(models.TextChoices):
    UNPLAYED = "unplayed", gettext_lazy("It stopped repeating, since nobody was playing.")
    NO_ORGANISER = "no_organiser", gettext_lazy("It stopped repeating, since it had no organiser.")
    NO_CLUB = "no_club", gettext_lazy("It stopped repeating, since its club was deleted.")
    MISFIT = "misfit", gettext_lazy("It stopped repeating, since its settings no longer fit.")


class SeriesQuerySet(models.QuerySet["Series"]):
    def repeating(self) -> Self:
        return self.exclude(repeat="")

    def locked(self) -> Self:
        """Take this lock last: after a club's, and after an event's."""
        return self.select_for_update(no_key=True)

    def stop(self, why: Stopped) -> None:
        self.repeating().update(repeat="", stopped=why)


class Series(models.Model):
    """When an event repeats. It holds no settings: each event is a copy of the newest."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    repeat = models.CharField(max_length=7, choices=Repeat, blank=True, help_text="Or stopped.")
    stopped = models.CharField(max_length=12, choices=Stopped, blank=True, help_text="By itself.")
    # As on the wall where it is held, so that neither a short month nor a clock change shifts it.
    first_day = models.DateField()
    time = models.TimeField()
    time_zone = models.CharField(max_length=64)
    skipped = models.JSONField(default=list, help_text="ISO dates for which no event is made.")
    version = models.PositiveIntegerField(default=0, help_text="For calendars.")

    objects = SeriesQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return f"{self.repeat or 'stopped'} from {self.first_day}"

    @property
    def newest(self) -> "Tournament | None":
        return self.events.order_by("series_day").last()

    def start_on(self, day: date) -> datetime:
        return dates.moment(day, self.time, self.time_zone)

    def coming_days(self) -> list[date]:
        """The next days whose time has not passed, with those that are skipped."""
        if not self.repeat:
            return []
        days = (dates.weekly if self.repeat == Repeat.WEEKLY else dates.monthly)(self.first_day)
        now = timezone.now()
        return list(islice((day for day in days if self.start_on(day) > now), DATES_AHEAD))

    def calendar_uid(self, day: date) -> UUID:
        return uuid5(self.id, f"{self.first_day} {day}")

    def set_skipped(self, day: date, *, skipped: bool) -> None:
        """For a series that is locked. Days that have passed are forgotten."""
        days = {*self.skipped, str(day)} if skipped else {*self.skipped} - {str(day)}
        self.skipped = [str(each) for each in self.coming_days() if str(each) in days]
        self.version += 1
        self.save()
