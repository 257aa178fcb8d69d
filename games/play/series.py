"""A series: the games and rooms that follow one another through "Play again"."""

from typing import Final, NamedTuple

from games.play import sql, store
from games.play.disclosure import may_know_rematch
from games.rules.step import Snapshot

_UP_TO: Final = """
    WITH RECURSIVE series (id, previous_id, voided, back) AS (
        SELECT id, previous_id, voided, 1 FROM games_game WHERE id = %s
        UNION ALL
        SELECT g.id, g.previous_id, g.voided, back + 1
        FROM games_game g JOIN series ON g.id = series.previous_id WHERE back < %s
    )
    SELECT id, voided FROM series ORDER BY back
"""


class Latest(NamedTuple):
    game: Snapshot
    # Whether the series went on from there in a private room, which is not this player's to know.
    went_on_in_private: bool


def ids_up_to(game_id: str, most: int) -> dict[str, bool]:
    """This game and those before it, newest first, each with whether it is void."""
    return dict(sql.fetch(_UP_TO, [game_id, most]))


def latest_known_to(user_id: int, game: Snapshot) -> Latest:
    """The others may have played on, or have given up waiting. An unused room goes in the end."""
    last_dealt = game
    while (next_id := game.state.next_game) and (found := store.load_many([next_id])):
        following = found[next_id]
        is_known = may_know_rematch(user_id, last_dealt, is_private=following.setup.private)
        if not (is_known or following.is_played_by(user_id)):
            return Latest(game, went_on_in_private=True)
        game = following
        last_dealt = game if game.board else last_dealt
    return Latest(game, went_on_in_private=False)
