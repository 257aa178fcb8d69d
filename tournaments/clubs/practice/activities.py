"""What can be set as practice, and how to tell who has done it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from config.common import clock
from config.common.errors import NotFoundError
from games.daily import days
from games.daily.models import Attempt
from games.learn.exercises import GENERAL, exercise_named
from games.learn.kinds import KINDS, kind_name
from games.learn.models import Drill, FinishedTutorial
from tournaments.clubs.models import Task


@dataclass(frozen=True)
class Activity:
    task: str
    drill: str = ""

    @classmethod
    def from_key(cls, key: str) -> "Activity":
        return cls(*key.split(":", 1))

    @property
    def key(self) -> str:
        return f"{self.task}:{self.drill}"

    @cached_property
    def name(self) -> str:
        if self.task == Task.TUTORIAL:
            return _("Learn to spot a set")
        if self.task == Task.DAILY:
            return _("Daily challenge")
        try:
            # A classic kind's name needs no query, and a page may ask for one for each pupil.
            name = kind_name(self.drill) if self.drill in KINDS else exercise_named(self.drill).name
        except NotFoundError:
            # The host has taken its ruleset away.
            name = self.drill
        return _("Drill: %(kind)s") % {"kind": name}

    @property
    def description(self) -> str:
        """What to do in a drill, for somebody who skips its page by `start_url`."""
        try:
            return exercise_named(self.drill).description if self.task == Task.DRILL else ""
        except NotFoundError:
            return ""

    @property
    def url(self) -> str:
        if self.task == Task.DRILL:
            return reverse("drill", args=[self.drill])
        return reverse("tutorial" if self.task == Task.TUTORIAL else "daily")

    @property
    def start_url(self) -> str:
        """For whoever is to do it: a drill's page deals at once."""
        return f"{self.url}#start-now" if self.task == Task.DRILL else self.url


def on_offer() -> list[Activity]:
    """What the page lists. The API takes the drills of other packs too."""
    drills = [Activity(Task.DRILL, slug) for slug in (*GENERAL, *KINDS)]
    return [Activity(Task.TUTORIAL), Activity(Task.DAILY), *drills]


def last_done(user_ids: Collection[int], since: datetime) -> dict[tuple[int, Activity], datetime]:
    """When each user last finished each activity. Some from before `since` may be left out."""
    tutorials = FinishedTutorial.objects.filter(user__in=user_ids).values_list("user")
    done = {
        (user, Activity(Task.TUTORIAL)): at for user, at in tutorials.annotate(Max("finished_at"))
    }
    # A rush whose time is up has no `finished_at` until its player looks again.
    drills = Drill.objects.annotate(end=Coalesce("finished_at", "ends_at")).filter(
        Q(finished_at__isnull=False) | Q(ends_at__lte=clock.now()),
        user__in=user_ids,
        end__gte=since,
        score__gt=0,
    )
    for user, slug, at in drills.values_list("user", "kind").annotate(Max("end")):
        done[user, Activity(Task.DRILL, slug)] = at
    # A daily can be played only once, so it counts for its whole day, even if played before set.
    attempts = Attempt.objects.filter(user__in=user_ids, order__isnull=False)
    for user, day in attempts.values_list("user").annotate(Max("challenge__date")):
        done[user, Activity(Task.DAILY)] = days.ends_at(day)
    return done
