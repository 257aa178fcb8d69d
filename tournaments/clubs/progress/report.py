"""The progress of a class or of one pupil, from a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, Final

from django.db.models import Count, Max, QuerySet, Sum
from django.db.models.functions import Coalesce
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.history.models import Outcome, Result
from games.models import Ruleset
from games.rules.cards import PROPERTY_NAMES
from tournaments.clubs.models import Member, Study
from tournaments.clubs.progress import study
from tournaments.clubs.progress.mistakes import Mistakes
from tournaments.clubs.progress.pace import WEEKS_OF_TIMES, ClassPace, GameKind, Pace, Times

# Counted back from each pupil's latest game, so that a holiday empties no chart.
WEEKS_OF_MISTAKES: Final = 6
# The most that one request studies. A task keeps up, so it seldom finds more than a few.
_RESULTS_A_LOOK: Final = 300


@dataclass
class PupilProgress:
    pupil: Member
    games: int = 0
    sets: int = 0
    wrong: int = 0
    sets_ms: int = 0
    latest_week: date = date.min
    # The most played first.
    paces: list[Pace] = field(default_factory=list)
    mistakes: Mistakes = field(default_factory=Mistakes)

    @property
    def set_ms(self) -> int | None:
        return self.sets_ms // self.sets if self.sets else None

    @property
    def has_studies(self) -> bool:
        return self.latest_week > date.min

    def is_recent(self, monday: date, weeks: int) -> bool:
        return (self.latest_week - monday).days < 7 * weeks

    def pace_in(self, wanted: GameKind | None) -> Pace | None:
        return next((pace for pace in self.paces if pace.kind == wanted), None)


@dataclass
class Report:
    pupils: list[PupilProgress]
    # False while some games wait to be studied. The totals count them all the same.
    is_complete: bool

    @cached_property
    def mistakes(self) -> Mistakes:
        return sum((each.mistakes for each in self.pupils), Mistakes())

    @cached_property
    def paces(self) -> list[ClassPace]:
        """The most played first."""
        by_kind = defaultdict(list)
        for pace in (pace for each in self.pupils for pace in each.paces):
            by_kind[pace.kind].append(pace)
        paces = [ClassPace(*each) for each in by_kind.items()]
        return sorted(paces, key=lambda pace: (-pace.sets, pace.kind.key))

    @property
    def has_games(self) -> bool:
        return any(each.games for each in self.pupils)


def report_on(pupils: Sequence[Member]) -> Report:
    by_user = {pupil.user_id: PupilProgress(pupil) for pupil in pupils}
    # In pass and play, nobody knows who made which move.
    results = Result.objects.filter(user__in=by_user, voided=False).exclude(outcome=Outcome.SHARED)
    is_complete = study.catch_up(results, _RESULTS_A_LOOK)
    totals = results.values_list("user").annotate(
        Count("id"),
        Sum("sets"),
        Sum("sets_ms"),
        wrong_claims=Sum(Coalesce("study__wrong", "wrong")),
        latest=Max("study__week"),
    )
    for user_id, *figures, latest in totals:
        own = by_user[user_id]
        own.games, own.sets, own.sets_ms, own.wrong = map(int, figures)
        own.latest_week = latest or date.min
    # The weeks that count for nobody are not read, however long the class has played.
    oldest = min((own.latest_week for own in by_user.values() if own.has_studies), default=date.max)
    studies = Study.objects.filter(result__in=results)
    _add_paces(by_user, studies.filter(week__gt=oldest - timedelta(weeks=WEEKS_OF_TIMES)))
    _add_mistakes(by_user, studies.filter(week__gt=oldest - timedelta(weeks=WEEKS_OF_MISTAKES)))
    return Report(list(by_user.values()), is_complete)


def _add_paces(by_user: dict[int, PupilProgress], studies: QuerySet[Study]) -> None:
    timed = studies.filter(timed__gt=0, result__flagged=False)
    groups = timed.values_list("result__ruleset", "difficulty", "alone", "result__user", "week")
    rows: list[Any] = list(groups.annotate(Sum("timed"), Sum("timed_ms"), Sum("squares")))
    names = _names(Counter((ruleset, difficulty) for ruleset, difficulty, *_rest in rows))
    paces: dict[tuple[int, GameKind], Pace] = {}
    for _ruleset, difficulty, alone, user_id, monday, sets, total_ms, squares in rows:
        if not by_user[user_id].is_recent(monday, WEEKS_OF_TIMES):
            continue
        played = GameKind(difficulty, alone, names[difficulty])
        weeks = paces.setdefault((user_id, played), Pace(played)).by_monday
        weeks[monday] = weeks.get(monday, Times()).plus(Times(sets, total_ms, squares))
    for (user_id, _played), pace in sorted(paces.items(), key=lambda each: -each[1].sets):
        by_user[user_id].paces.append(pace)


def _names(played: Counter[tuple[str, str]]) -> dict[str, str]:
    """For each difficulty, the name of the ruleset that it was most often played under."""
    rulesets = Ruleset.objects.in_bulk({slug for slug, _difficulty in played}, field_name="slug")

    def name(slug: str, difficulty: str) -> str:
        if (ruleset := rulesets.get(slug)) is None:
            return _("A deleted ruleset")
        if study.difficulty_of(ruleset.rules) == difficulty:
            return ruleset.shown_name
        return _("%(variant)s with house rules") % {"variant": ruleset.shown_name}

    most_played_last = sorted(played, key=lambda pair: (played[pair], pair))
    return {difficulty: name(slug, difficulty) for slug, difficulty in most_played_last}


def _add_mistakes(by_user: dict[int, PupilProgress], studies: QuerySet[Study]) -> None:
    sums = map(Sum, ("result__sets", "wrong", *PROPERTY_NAMES))
    weeks = studies.values_list("result__user", "week").annotate(*sums)
    for user_id, monday, sets, wrong, *missed in weeks:
        if (own := by_user[user_id]).is_recent(monday, WEEKS_OF_MISTAKES):
            own.mistakes += Mistakes(
                sets, wrong, Counter(dict(zip(PROPERTY_NAMES, missed, strict=True)))
            )
