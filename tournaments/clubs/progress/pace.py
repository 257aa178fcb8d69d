"""The time for a set over the weeks, and whether a change in it is more than chance."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, time
from enum import StrEnum
from functools import reduce
from itertools import accumulate
from statistics import median
from typing import Final, NamedTuple

from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.history.charts import Chart, line_chart

WEEKS_OF_TIMES: Final = 26
# A week with fewer sets is no point on a chart.
SETS_FOR_A_WEEK: Final = 3
# Both the earlier and the later weeks need so many.
SETS_FOR_A_TREND: Final = 10
# A pupil who has not changed is called faster about one time in 40, and slower as often.
_STANDARD_ERRORS: Final = 2
_LEAST_CHANGE: Final = 0.1


class Trend(StrEnum):
    FASTER = "faster"
    STEADY = "steady"
    SLOWER = "slower"
    UNKNOWN = "unknown"


class Times(NamedTuple):
    """The sums from which a mean and its error follow."""

    sets: int = 0
    total_ms: int = 0
    squares: float = 0

    @classmethod
    def together(cls, parts: Iterable["Times"]) -> "Times":
        return reduce(cls.plus, parts, cls())

    def plus(self, other: "Times") -> "Times":
        return Times(
            self.sets + other.sets, self.total_ms + other.total_ms, self.squares + other.squares
        )

    @property
    def mean(self) -> int:
        return self.total_ms // self.sets

    @property
    def squared_error(self) -> float:
        spread = max(0, self.squares - self.total_ms**2 / self.sets)
        return spread / (self.sets - 1) / self.sets


@dataclass(frozen=True)
class GameKind:
    """Games whose times can be compared. With others, only the first to see a set is timed."""

    difficulty: str
    alone: bool
    name: str = field(compare=False)

    @property
    def key(self) -> str:
        return f"{self.difficulty}-{'alone' if self.alone else 'together'}"

    @property
    def title(self) -> str:
        if self.alone:
            # Translators: The variant is a ruleset's name, such as "Classic".
            return _("%(variant)s, alone") % {"variant": self.name}
        return _("%(variant)s, with others") % {"variant": self.name}


class Week(NamedTuple):
    monday: date
    sets: int
    set_ms: int


@dataclass
class Pace:
    """One pupil's times in one kind of game."""

    kind: GameKind
    by_monday: dict[date, Times] = field(default_factory=dict)

    @property
    def sets(self) -> int:
        return sum(times.sets for times in self.by_monday.values())

    @property
    def weeks(self) -> list[Week]:
        return [
            Week(monday, times.sets, times.mean)
            for monday, times in sorted(self.by_monday.items())
            if times.sets >= SETS_FOR_A_WEEK
        ]

    @cached_property
    def _halves(self) -> tuple[Times, Times] | None:
        """The earlier and the later weeks, cut where their numbers of sets are most alike."""
        weeks = [times for _monday, times in sorted(self.by_monday.items())]
        earlier = accumulate(weeks[:-1], Times.plus)
        later = reversed(list(accumulate(reversed(weeks[1:]), Times.plus)))
        cuts = zip(earlier, later, strict=True)
        enough = [cut for cut in cuts if min(half.sets for half in cut) >= SETS_FOR_A_TREND]
        return min(enough, key=lambda cut: abs(cut[0].sets - cut[1].sets), default=None)

    @property
    def earlier_ms(self) -> int | None:
        return self._halves[0].mean if self._halves else None

    @property
    def set_ms(self) -> int:
        """In the later weeks, or in all of them while there are too few sets to compare."""
        return (self._halves[1] if self._halves else Times.together(self.by_monday.values())).mean

    @property
    def trend(self) -> Trend:
        if not self._halves:
            return Trend.UNKNOWN
        earlier, later = self._halves
        by_chance = _STANDARD_ERRORS * math.sqrt(earlier.squared_error + later.squared_error)
        if abs(later.mean - earlier.mean) <= max(by_chance, _LEAST_CHANGE * earlier.mean):
            return Trend.STEADY
        return Trend.FASTER if later.mean < earlier.mean else Trend.SLOWER

    @property
    def chart(self) -> Chart | None:
        return _chart(self.weeks)


@dataclass
class ClassPace:
    kind: GameKind
    paces: list[Pace]

    @property
    def sets(self) -> int:
        return sum(pace.sets for pace in self.paces)

    @cached_property
    def weeks(self) -> list[Week]:
        """The middle pupil's time. A mean would be that of the few who take most of the sets.

        A week in which few played is left out, since it says more of who they were.
        """
        own: dict[date, list[Week]] = {}
        for week in sorted(week for pace in self.paces for week in pace.weeks):
            own.setdefault(week.monday, []).append(week)
        most = max(map(len, own.values()), default=0)
        return [
            Week(monday, sum(w.sets for w in weeks), int(median(w.set_ms for w in weeks)))
            for monday, weeks in own.items()
            if 2 * len(weeks) >= most
        ][-WEEKS_OF_TIMES:]

    @property
    def set_ms(self) -> int | None:
        return self.weeks[-1].set_ms if self.weeks else None

    @property
    def chart(self) -> Chart | None:
        return _chart(self.weeks)


def _chart(weeks: list[Week]) -> Chart | None:
    # Noon, which is still Monday in nearly every reader's time zone.
    noon = time(12, tzinfo=timezone.get_default_timezone())
    points = [(datetime.combine(week.monday, noon), week.set_ms / 1000) for week in weeks]
    # From zero, or a change that is mere chance would fill the whole chart.
    return line_chart(points, from_zero=True)
