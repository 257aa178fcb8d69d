"""Keeps the ratings, which follow from the results of the rated games in order.

Rating a new game, correcting an old one and rebuilding are one operation: replaying a ladder from
some game on, each game by the model that first rated it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Final

import msgspec
from django.db import transaction
from django.db.models import Min, QuerySet

from config.common.locks import Lock
from games.models import Game, Seat
from games.ratings import formula, shares
from games.ratings.formula import Skill
from games.ratings.models import RatedGame, Rating, RatingChange, RatingModel
from games.ratings.tallies import tally
from games.rules.ruleset import Rules
from games.rules.state import State
from games.rules.step import Snapshot
from games.rules.times import to_datetime

GAMES_TO_RANK: Final = 10
OPPONENTS_TO_RANK: Final = 5


def rate_ended(games: Sequence[Snapshot], **kwargs: Any) -> None:
    for game in games:
        if game.setup.rated:
            # One game at a time, site-wide, since the next may have one of the same players.
            Lock.RESULTS.take()
            rated = RatedGame.objects.create(
                game_id=game.id, ladder=game.setup.ruleset, model=RatingModel.SHARES
            )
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
        RatedGame(game_id=game_id, ladder=ladder, model=RatingModel.SHARES)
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
    seats = Seat.objects.filter(game__in=games).order_by("number")
    seated = defaultdict(list)
    for game_id, user_id in seats.values_list("game", "user"):
        seated[game_id].append(user_id)
    rows = games.order_by("rated_game__id").values_list(
        "id", "rated_game__id", "rated_game__model", "rules", "state"
    )
    for game_id, rated_id, model, rules, stored_state in rows.iterator():
        users, state = seated[game_id], msgspec.convert(stored_state, State)
        before = [skills[user_id] if user_id else Skill() for user_id in users]
        after = _rate(model, before, rules, state)
        for user_id, old, (new, working) in zip(users, before, after, strict=True):
            if user_id:
                skills[user_id] = new
                yield RatingChange(
                    user_id=user_id,
                    rated_game_id=rated_id,
                    ladder=ladder,
                    at=to_datetime(state.ended_at or 0),
                    change=new.rating - old.rating,
                    rating=new.rating,
                    stored_working=msgspec.to_builtins(working),
                    **new._asdict(),
                )


def _rate(
    model: str, skills: list[Skill], rules: dict[str, Any], state: State
) -> Sequence[tuple[Skill, shares.Working | None]]:
    if model == RatingModel.PLACES:
        ranks = [player.rank or 0 for player in state.players]
        return [(skill, None) for skill in formula.rate(skills, ranks)]
    return shares.rate(skills, tally(Rules.from_keys(rules), state))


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
