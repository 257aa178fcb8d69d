"""The site's rankings, among a club's members. Nothing is stored for them."""

from datetime import date
from typing import Any, TypeVar

from django.db.models import QuerySet

from games.daily.models import Attempt, Challenge
from games.history.models import Best
from games.ratings.models import Rating
from tournaments.clubs.models import Club

_Rows = TypeVar("_Rows", bound=QuerySet[Any])


def ratings(club: Club, ladder: str) -> QuerySet[Rating]:
    """Everybody with a rating has a place: a small club may lack the opponents to be ranked."""
    return _among(club, Rating.objects.table(ladder)).order_by("-rating", "id")


def bests(club: Club, ruleset: str, week: date) -> QuerySet[Best]:
    return _among(club, Best.objects.table(ruleset, week))


def daily(club: Club, challenge: Challenge) -> QuerySet[Attempt]:
    return _among(club, challenge.attempts.ranked().select_related("user"))


def _among(club: Club, rows: _Rows) -> _Rows:
    return rows.filter(user__in=club.members.values("user"))
