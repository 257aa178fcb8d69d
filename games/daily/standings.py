"""How attempts compare: within a day, and over a month. All of it is worked out when asked for."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Final

from django.core.cache import caches
from django.db.models import Count, Q, QuerySet
from django.utils.translation import get_language

from accounts.models import User
from accounts.social import relations
from config.common.alphabet import alphabetical
from games.daily import days
from games.daily.models import Attempt, Challenge
from games.rules.cards import Card

BEST_DAYS: Final = 20
# The ranking of a month with more attempts than this is cached for a minute.
_WORTH_CACHING: Final = 2000


@dataclass(frozen=True)
class Standing:
    """Where an attempt stands among the day's ranked ones, or would if it were one of them."""

    rank: int
    field: int
    beaten: int

    @classmethod
    def of(cls, attempt: Attempt) -> "Standing | None":
        if not attempt.is_finished:
            return None
        others = attempt.challenge.attempts.ranked().exclude(user=attempt.user_id)
        counts = others.aggregate(
            everybody=Count("pk"),
            ahead=Count("pk", filter=Q(order__lt=attempt.order)),
            beaten=Count("pk", filter=Q(order__gt=attempt.order)),
        )
        return cls(counts["ahead"] + 1, counts["everybody"] + 1, counts["beaten"])

    @property
    def percent_beaten(self) -> int | None:
        return 100 * self.beaten // (self.field - 1) if self.field > 1 else None


def among_followed(challenge: Challenge, user: User) -> QuerySet[Attempt]:
    """The day's ranking of the user and those whom they follow."""
    followed = relations.follows_of([user.pk]).values_list("followed", flat=True)
    # Their attempts are found first, or the database would go through the whole day's ranking.
    theirs = Attempt.objects.filter(user__in=[user.pk, *followed], challenge=challenge)
    ids = list(theirs.values_list("pk", flat=True))
    return Attempt.objects.ranked(user.classroom).filter(pk__in=ids).select_related("user")


def found_last(challenge: Challenge) -> list[tuple[list[Card], int]]:
    """Each solution with how many found it last, the hardest first."""
    if (solutions := challenge.solutions) is None:
        return []
    counts = Counter(
        dict(challenge.attempts.ranked().order_by().values_list("last_set").annotate(Count("id")))
    )
    return sorted(((cards, counts[" ".join(cards)]) for cards in solutions), key=lambda s: -s[1])


@dataclass(frozen=True)
class MonthRow:
    rank: int
    username: str
    points: float
    days: int


def month_ranking(ruleset: str, month: date) -> list[MonthRow]:
    # The language decides the order of those who tie.
    key = f"month:{ruleset}:{month}:{get_language()}"
    if (kept := caches["local"].get(key)) is not None:
        return list(kept)
    attempts = Attempt.objects.ranked().filter(
        challenge__ruleset=ruleset,
        challenge__date__gte=month,
        challenge__date__lt=days.next_month(month),
    )
    rows = attempts.order_by("challenge", "order").values_list(
        "challenge", "order", "user__username"
    )
    percentiles = defaultdict(list)
    for _, group in groupby(rows, itemgetter(0)):
        day = list(group)
        ahead: dict[int | None, int] = {}
        for position, (_, order, username) in enumerate(day):
            # The share of the field that did no better, so that a day's winner has 100.
            percentiles[username].append(100 * (1 - ahead.setdefault(order, position) / len(day)))
    sums = {name: round(sum(sorted(own)[-BEST_DAYS:]), 1) for name, own in percentiles.items()}
    ranks: dict[float, int] = {}
    ranking = [
        MonthRow(ranks.setdefault(points, position), name, points, len(percentiles[name]))
        for position, (name, points) in enumerate(
            sorted(sums.items(), key=lambda s: (-s[1], alphabetical(s[0]))), 1
        )
    ]
    if len(rows) > _WORTH_CACHING:
        caches["local"].set(key, ranking, 60)
    return ranking
