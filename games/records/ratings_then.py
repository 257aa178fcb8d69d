"""The ratings with which players sat down to their games."""

from collections.abc import Sequence
from typing import Final

from django.db import connection

from games.catalogue import featured
from games.play import sql
from games.rules.step import Snapshot
from games.rules.times import to_datetime

# Plain SQL, since the ORM would take longer to compose these than an export has for all its work.
_RATED_IN: Final = """
    SELECT rated.game_id, own.user_id, own.rating - own.change
    FROM ratings_ratedgame rated JOIN ratings_ratingchange own ON own.rated_game_id = rated.id
    WHERE rated.game_id IN ({})
"""
_LATEST: Final = """
    WITH seat (game_id, user_id, ladder, dealt_at) AS (VALUES {})
    SELECT game_id, user_id, (
        SELECT rating FROM ratings_ratingchange own
        WHERE own.user_id = seat.user_id AND own.ladder = seat.ladder AND own.at <= seat.dealt_at
        ORDER BY own.at DESC, own.rated_game_id DESC LIMIT 1
    ) FROM seat
"""
# SQLite takes at most 32,766 values in a statement.
_SEATS_AT_ONCE: Final = 1000


def ratings_before(games: Sequence[Snapshot]) -> dict[tuple[str, int], int | None]:
    """By game id and user id, on the ladder of the game's ruleset. None if they had none there."""
    ladders = featured.slugs("ladders")
    on_a_ladder = (game for game in games if game.setup.rated or game.setup.ruleset in ladders)
    dealt = [(game, at) for game in on_a_ladder if (at := game.state.dealt_at)]
    if not dealt:
        return {}
    ids = [game.id for game, _ in dealt]
    rows = sql.fetch(_RATED_IN.format(sql.places(ids)), ids)
    ratings = {(game_id, user_id): rating for game_id, user_id, rating in rows}
    adapt = connection.ops.adapt_datetimefield_value
    others = [
        (game.id, person.user_id, game.setup.ruleset, adapt(to_datetime(at)))
        for game, at in dealt
        for person in game.people
        if person.user_id and (game.id, person.user_id) not in ratings
    ]
    for first in range(0, len(others), _SEATS_AT_ONCE):
        seats = others[first : first + _SEATS_AT_ONCE]
        query = _LATEST.format(", ".join(["(%s, %s, %s, %s)"] * len(seats)))
        rows = sql.fetch(query, [value for seat in seats for value in seat])
        ratings |= {(game_id, user_id): rating for game_id, user_id, rating in rows}
    return ratings
