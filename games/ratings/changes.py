"""Works out what games change in their players' ratings, each by the model that first rated it."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any, Final, NamedTuple, TypeAlias

import msgspec
from django.db import connection

from games.models import Game, Review
from games.play import sql
from games.ratings import formula, shares
from games.ratings.formula import Skill
from games.ratings.models import Rating, RatingModel
from games.ratings.tallies import Tallies, tally
from games.rules.ruleset import Rules
from games.rules.state import State
from games.rules.times import to_datetime

GAMES_TO_RANK: Final = 10
OPPONENTS_TO_RANK: Final = 5

_Row: TypeAlias = Sequence[Any]

# These run while play waits, and the ORM takes ten times as long to compose them.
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
# Of the games that `Game.objects.counting` gives.
_SEATED: Final = """
    SELECT seat.user_id FROM games_game game JOIN games_seat seat ON seat.game_id = game.id
    WHERE game.id = %s AND NOT game.voided AND game.review <> %s ORDER BY seat.number
"""
_RATED_BEFORE: Final = "SELECT user_id FROM ratings_ratingchange WHERE rated_game_id = %s"
_FORGET: Final = "DELETE FROM ratings_ratingchange WHERE rated_game_id = %s"
_ADD_CHANGE: Final = """
    INSERT INTO ratings_ratingchange
    (user_id, ladder, mu, sigma, games, rating, rated_game_id, change, at, stored_working)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s)
"""
_SET_RATING: Final = """
    INSERT INTO ratings_rating (user_id, ladder, mu, sigma, games, rating, opponents, ranked)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s)
    ON CONFLICT (user_id, ladder) DO UPDATE SET
    mu = excluded.mu, sigma = excluded.sigma, games = excluded.games, rating = excluded.rating,
    opponents = excluded.opponents, ranked = excluded.ranked
"""


class Ended(NamedTuple):
    """What never changes about a rated game, and so can be read before any lock is taken."""

    rated_id: int
    game_id: str
    at: datetime
    # Ranks, for a game that was rated on places.
    outcome: Tallies | list[int]

    def rate(self, skills: list[Skill]) -> Sequence[tuple[Skill, shares.Working | None]]:
        if isinstance(self.outcome, Tallies):
            return shares.rate(skills, self.outcome)
        return [(skill, None) for skill in formula.rate(skills, self.outcome)]


def read(rated_ids: Collection[int]) -> list[Ended]:
    games = Game.objects.filter(rated_game__in=rated_ids).order_by("rated_game__id")
    rows = games.values_list("rated_game__id", "id", "rated_game__model", "rules", "state")
    return [_ended(*row) for row in rows]


def _ended(rated_id: int, game_id: str, model: str, rules: dict[str, Any], stored: Any) -> Ended:
    state = msgspec.convert(stored, State)
    at = to_datetime(state.ended_at or 0)
    if model == RatingModel.PLACES:
        return Ended(rated_id, game_id, at, [player.rank or 0 for player in state.players])
    return Ended(rated_id, game_id, at, tally(Rules.from_keys(rules), state))


def rate(ladder: str, games: Sequence[Ended]) -> None:
    """Rate these games, which follow one another on the ladder. Hold `Lock.RESULTS` for it.

    A player with a later game keeps their rating until that one is rated again, so nobody sees it
    go back in time.
    """
    ids = [[game.rated_id] for game in games]
    users = {user_id for each in ids for [user_id] in sql.fetch(_RATED_BEFORE, each)}
    if users:
        sql.run(sql.Statement(_FORGET, ids))
    skills = _Skills(ladder, games[0].rated_id)
    changes = [change for game in games for change in _changes(ladder, game, skills)]
    sql.run(sql.Statement(_ADD_CHANGE, changes))
    up_to_date = {
        user_id: skills[user_id]
        for user_id in sorted(users.union(skills))
        if not sql.fetch(_A_LATER_GAME, [user_id, ladder, games[-1].rated_id])
    }
    _store(ladder, up_to_date)


class _Skills(dict[int, Skill]):
    """Each user's skill as far as the games have been rated."""

    def __init__(self, ladder: str, first: int) -> None:
        self.ladder, self.first = ladder, first

    def __missing__(self, user_id: int) -> Skill:
        last = sql.fetch(_SKILL_BEFORE, [user_id, self.ladder, self.first])
        return Skill(*last[0]) if last else Skill()


def _changes(ladder: str, game: Ended, skills: _Skills) -> Iterator[_Row]:
    users = [user_id for [user_id] in sql.fetch(_SEATED, [game.game_id, Review.FLAGGED.value])]
    if not users:
        return
    before = [skills[user_id] if user_id else Skill() for user_id in users]
    at = connection.ops.adapt_datetimefield_value(game.at)
    for user_id, old, (new, working) in zip(users, before, game.rate(before), strict=True):
        if user_id:
            skills[user_id] = new
            stored = msgspec.json.encode(working).decode() if working else None
            yield *_skill(user_id, ladder, new), game.rated_id, new.rating - old.rating, at, stored


def _store(ladder: str, skills: dict[int, Skill]) -> None:
    if unrated := [user_id for user_id, skill in skills.items() if not skill.games]:
        Rating.objects.filter(ladder=ladder, user__in=unrated).delete()
    rated = [_rating(ladder, user_id, skill) for user_id, skill in skills.items() if skill.games]
    sql.run(sql.Statement(_SET_RATING, rated))


def _rating(ladder: str, user_id: int, skill: Skill) -> _Row:
    opponents = len(sql.fetch(_OPPONENTS, [user_id, ladder, OPPONENTS_TO_RANK]))
    ranked = skill.games >= GAMES_TO_RANK and opponents >= OPPONENTS_TO_RANK
    return *_skill(user_id, ladder, skill), opponents, ranked


def _skill(user_id: int, ladder: str, skill: Skill) -> _Row:
    """The columns with which a change and a rating both begin."""
    return user_id, ladder, skill.mu, skill.sigma, skill.games, skill.rating
