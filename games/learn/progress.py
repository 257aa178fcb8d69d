"""How a player has done at the drills: their bests, and their latest runs."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Final, NamedTuple

from django.db.models import Count, Max, Min, QuerySet
from django.utils.functional import cached_property

from accounts.models import User
from config.common import clock
from games.history.charts import Chart, line_chart
from games.learn.drills import runs_of
from games.learn.exercises import Exercise
from games.learn.models import Drill

DRILLS_SHOWN: Final = 50
# For so long after its end, a drill's page leads with its result.
FRESH_FOR: Final = timedelta(minutes=10)


class Standing(NamedTuple):
    exercise: Exercise
    runs: int = 0
    best: int | None = None


def standings(user: User | None, exercises: Iterable[Exercise]) -> list[Standing]:
    scores = _runs(user).filter(finished_at__isnull=False).values_list("kind")
    rows = scores.annotate(Count("id"), Min("score"), Max("score"))
    figures = {kind: rest for kind, *rest in rows}

    def standing(exercise: Exercise) -> Standing:
        runs, least, most = figures.get(exercise.slug, (0, None, None))
        return Standing(exercise, runs, most if exercise.more_is_better else least)

    return [standing(each) for each in exercises]


@dataclass
class Progress:
    user: User | None
    exercise: Exercise

    @cached_property
    def _own(self) -> QuerySet[Drill]:
        return _runs(self.user).filter(kind=self.exercise.slug)

    @cached_property
    def unfinished(self) -> Drill | None:
        return self._own.filter(finished_at=None).first()

    def finished(self) -> QuerySet[Drill]:
        return self._own.filter(finished_at__isnull=False).order_by("-finished_at", "-id")

    @cached_property
    def latest(self) -> list[Drill]:
        return list(self.finished()[:DRILLS_SHOWN])

    @cached_property
    def best(self) -> Drill | None:
        """Of equal scores the first, so that drawing level is no new best."""
        order = "-score" if self.exercise.more_is_better else "score"
        return self.finished().exclude(score=None).order_by(order, "finished_at").first()

    @property
    def just_finished(self) -> Drill | None:
        last = self.latest[0] if self.latest and not self.unfinished else None
        is_fresh = last and last.finished_at and clock.now() - last.finished_at < FRESH_FOR
        return last if is_fresh else None

    @property
    def is_new_best(self) -> bool:
        return len(self.latest) > 1 and self.latest[0] == self.best

    @cached_property
    def chart(self) -> Chart | None:
        return line_chart(
            [
                (drill.finished_at, self.exercise.score(drill) / self.exercise.chart_unit)
                for drill in reversed(self.latest)
                if drill.finished_at
            ]
        )


def _runs(user: User | None) -> QuerySet[Drill]:
    return runs_of(user) if user else Drill.objects.none()
