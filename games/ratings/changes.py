"""Works out what games change in their players' ratings, each by the model that first rated it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, Final

import msgspec
from django.db import connection

from games.models import Game, Seat
from games.ratings import formula, shares
from games.ratings.formula import Skill
from games.ratings.models import Rating, RatingChange, RatingModel
from games.ratings.tallies import tally
from games.rules.ruleset import Rules
from games.rules.state import State
from games.rules.times import to_datetime

GAMES_TO_RANK: Final = 10
OPPONENTS_TO_RANK: Final = 5

# These run for each player while play waits, and the ORM takes ten times as long to compose them.
_SKILL_BEFORE: Final = """
    SELECT mu, sigma, games FROM ratings_ratingchange
    WHERE user_id = %s AND ladder = %s AND rated_game_id < %s ORDER BY rated_game_id DESC LIMIT 1
"""
_A_LATER_GAME: Final = """
    SELECT 1 FROM ratings_ratingchange
    WHERE user_id = %s AND ladder = %s AND rated_game_id > %s LIMIT 1
"""
_OPPONENTS: Final = """
    SELECT DISTINCT other.user_id FROM ratings_ratingchange own
    JOIN ratings_ratingchange other ON other.rated_game_id = own.rated_game_id
    WHERE own.user_id = %s AND own.ladder = %s AND other.user_id <> own.user_id LIMIT %s
"""


def rate(ladder: str, rated_ids: Sequence[int]) -> None:
    """Rate these games, which follow one another on the ladder. Hold `Lock.RESULTS` for it.

    A player with a later game keeps their rating until that one is rated again, so nobody sees it
    go back in time.
    """
    outdated = RatingChange.objects.filter(rated_game__in=rated_ids)
    users = set(outdated.values_list("user", flat=True))
    if users:
        outdated.delete()
    skills = _Skills(ladder, rated_ids[0])
    RatingChange.objects.bulk_create(_changes(ladder, rated_ids, skills))
    up_to_date = {
        user_id: skills[user_id]
        for user_id in sorted(users.union(skills))
        if not _rows(_A_LATER_GAME, user_id, ladder, rated_ids[-1])
    }
    _store(ladder, up_to_date)


class _Skills(dict[int, Skill]):
    """Each user's skill as far as the games have been rated."""

    def __init__(self, ladder: str, first: int) -> None:
        self.ladder, self.first = ladder, first

    def __missing__(self, user_id: int) -> Skill:
        last = _rows(_SKILL_BEFORE, user_id, self.ladder, self.first)
        return Skill(*last[0]) if last else Skill()


def _changes(ladder: str, rated_ids: Collection[int], skills: _Skills) -> Iterator[RatingChange]:
    games = Game.objects.counting().filter(rated_game__in=rated_ids).order_by("rated_game__id")
    rows = games.values_list("id", "rated_game__id", "rated_game__model", "rules", "state")
    seats = Seat.objects.filter(game__in=[game_id for game_id, *_ in rows]).order_by("number")
    seated = defaultdict(list)
    for game_id, user_id in seats.values_list("game", "user"):
        seated[game_id].append(user_id)
    for game_id, rated_id, model, rules, stored_state in rows:
        users, state = seated[game_id], msgspec.convert(stored_state, State)
        before = [skills[user_id] if user_id else Skill() for user_id in users]
        after = _by_model(model, before, rules, state)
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


def _by_model(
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
    opponents = len(_rows(_OPPONENTS, user_id, ladder, OPPONENTS_TO_RANK))
    return Rating(
        user_id=user_id,
        ladder=ladder,
        rating=skill.rating,
        opponents=opponents,
        ranked=skill.games >= GAMES_TO_RANK and opponents >= OPPONENTS_TO_RANK,
        **skill._asdict(),
    )


def _rows(sql: str, *values: int | str) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())
