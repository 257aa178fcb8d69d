"""Wrong claims by the property that was missed, and the practice that they call for."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Final, NamedTuple

from games.learn.exercises import Rush, ThirdCard
from games.learn.kinds import CLASSIC, DIFFERENT, SAME
from games.rules.cards import PROPERTY_NAMES
from games.sentences.cards import property_heading, property_name
from tournaments.clubs.models import Task
from tournaments.clubs.practice.activities import Activity

CLAIMS_FOR_ADVICE: Final = 10
# A property stands out if it was missed so often, and so much more often than the next.
_MISSES: Final = 5
_LEAD: Final = 1.5
# Shares of all claims that were wrong.
_MOSTLY_WRONG: Final = 0.5
_OFTEN_WRONG: Final = 0.2


class Reason(StrEnum):
    TOO_LITTLE = "too_little"
    ONE_PROPERTY = "one_property"
    MOSTLY_WRONG = "mostly_wrong"
    OFTEN_WRONG = "often_wrong"
    ACCURATE = "accurate"


class Advice(NamedTuple):
    reason: Reason
    activity: Activity
    missed: str = ""

    @property
    def missed_name(self) -> str:
        return property_name(self.missed)


class Bar(NamedTuple):
    label: str
    claims: int
    percent: int


@dataclass(frozen=True)
class Mistakes:
    sets: int = 0
    wrong: int = 0
    missed: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: "Mistakes") -> "Mistakes":
        missed = self.missed + other.missed
        return Mistakes(self.sets + other.sets, self.wrong + other.wrong, missed)

    @property
    def by_property(self) -> dict[str, int]:
        return {name: self.missed[name] for name in PROPERTY_NAMES}

    @property
    def bars(self) -> list[Bar]:
        """Empty if nothing was missed. Few packs have the fifth property."""
        most = max(self.missed.values(), default=0)
        return [
            Bar(property_heading(name), count, 100 * count // most)
            for name, count in self.by_property.items()
            if most and (count or name in CLASSIC.varied_properties)
        ]

    @property
    def stands_out(self) -> str:
        """The property that is missed clearly more than any other, if there is one."""
        (name, most), (_, following) = Counter(self.by_property).most_common(2)
        return name if most >= max(_MISSES, _LEAD * following) else ""

    @property
    def advice(self) -> Advice:
        claims, name = self.sets + self.wrong, self.stands_out
        if claims < CLAIMS_FOR_ADVICE:
            return Advice(Reason.TOO_LITTLE, Activity(Task.TUTORIAL))
        if name in CLASSIC.varied_properties:
            kind = "".join(
                DIFFERENT if each == name else SAME for each in CLASSIC.varied_properties
            )
            return Advice(Reason.ONE_PROPERTY, Activity(Task.DRILL, kind), name)
        if self.wrong >= _MOSTLY_WRONG * claims:
            return Advice(Reason.MOSTLY_WRONG, Activity(Task.TUTORIAL))
        if self.wrong >= _OFTEN_WRONG * claims:
            return Advice(Reason.OFTEN_WRONG, Activity(Task.DRILL, ThirdCard.slug))
        return Advice(Reason.ACCURATE, Activity(Task.DRILL, Rush.slug))
