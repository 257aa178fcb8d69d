"""Keeps the ratings, which follow from the results of the rated games in order.

Rating a new game, correcting an old one and rebuilding are one operation: replaying a ladder from
some game on.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, Final

from django.db import transaction
from django.db.models import Min, QuerySet

from config.common.locks import Lock
from games.models import Game, Seat
from games.ratings.formula import Skill, rate
from games.ratings.models import RatedGame, Rating, RatingChange
from games.rules.step import Snapshot
from games.rules.times import to_datetime

GAMES_TO_RANK: Final = 10
OPPONENTS_TO_RANK: Final = 5


def rate_ended(games: Sequence[Snapshot], **kwargs: Any) -> None:
    for game in games:
        if game.setup.rated:
            # One game at a time, site-wide, since the next may have one of the same players.
            Lock.RESULTS.take()
            rated = RatedGame.objects.create(game_id=game.id, ladder=game.setup.ruleset)
            _replay(rated.ladder, rated.pk)


def rate_corrected(games: QuerySet[Game], **kwargs: Any) -> None:
    rated = RatedGame.objects.filter(game__in=games)
    for ladder, first in rated.values_list("ladder").annotate(Min("id")):
        _replay(ladder, first)


@transaction.atomic
def rebuild() -> int:
    """Work out every rating again, and return how many there are."""
    Lock.RESULTS.take()
    missing = Game.objects.filter(rated=True, deadline=None, rated_game=None, board__isnull=False)
    RatedGame.objects.bulk_create(
        RatedGame(game_id=game_id, ladder=ladder)
        for game_id, ladder in missing.order_by("changed_at").values_list("id", "ruleset")
    )
    Rating.objects.all().delete()
    for ladder in set(RatedGame.objects.values_list("ladder", flat=True).distinct()):
        _replay(ladder, 0)
    return Rating.objects.count()


def _replay(ladder: str, first: int) -> None:
    outdated = RatingChange.objects.filter(ladder=ladder, rated_game__gte=first)
    users = set(outdated.values_list("user", flat=True))
    outdated.delete()
    skills = _Skills(ladder)
    RatingChange.objects.bulk_create(_changes(ladder, first, skills), batch_size=1000)
    _store(ladder, {user_id: skills[user_id] for user_id in users.union(skills)})


class _Skills(dict[int, Skill]):
    """Each user's skill as far as the replay has come."""

    def __init__(self, ladder: str) -> None:
        self.changes = RatingChange.objects.filter(ladder=ladder).order_by("rated_game")

    def __missing__(self, user_id: int) -> Skill:
        last = self.changes.filter(user=user_id).last()
        return last.skill if last else Skill()


def _changes(ladder: str, first: int, skills: _Skills) -> Iterator[RatingChange]:
    games = Game.objects.counting().filter(rated_game__ladder=ladder, rated_game__gte=first)
    seats: Iterable[Any] = (
        Seat.objects.filter(game__in=games)
        .order_by("game__rated_game__id", "number")
        .values_list("game__rated_game__id", "user", "rank", "game__state__ended_at")
    )
    for rated_id, table in groupby(seats, itemgetter(0)):
        _, users, ranks, ends = zip(*table, strict=True)
        before = [skills[user_id] if user_id else Skill() for user_id in users]
        for user_id, old, new in zip(users, before, rate(before, ranks), strict=True):
            if user_id:
                skills[user_id] = new
                yield RatingChange(
                    user_id=user_id,
                    rated_game_id=rated_id,
                    ladder=ladder,
                    at=to_datetime(ends[0]),
                    change=new.rating - old.rating,
                    rating=new.rating,
                    **new._asdict(),
                )


def _store(ladder: str, skills: dict[int, Skill]) -> None:
    if unrated := [user_id for user_id, skill in skills.items() if not skill.games]:
        Rating.objects.filter(ladder=ladder, user__in=unrated).delete()
    Rating.objects.bulk_create(
        (_rating(ladder, user_id, skill) for user_id, skill in skills.items() if skill.games),
        update_conflicts=True,
        unique_fields=["user", "ladder"],
        update_fields=[*Skill._fields, "rating", "opponents", "ranked"],
    )


def _rating(ladder: str, user_id: int, skill: Skill) -> Rating:
    own = RatingChange.objects.filter(ladder=ladder, user=user_id).values("rated_game")
    others = RatingChange.objects.filter(rated_game__in=own).exclude(user=user_id)
    opponents = len(others.values("user").distinct()[:OPPONENTS_TO_RANK])
    return Rating(
        user_id=user_id,
        ladder=ladder,
        rating=skill.rating,
        opponents=opponents,
        ranked=skill.games >= GAMES_TO_RANK and opponents >= OPPONENTS_TO_RANK,
        **skill._asdict(),
    )
