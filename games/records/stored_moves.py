"""Reads the moves that records show."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from django.db import connection
from msgspec import json

from config.common.turns import in_turns
from games.play import sql
from games.rules.record import Move

# A game's moves come as one JSON text, with a list for each field of `Move`. That is twice as
# quick as a list for each move, and four times as quick as a row for each.
_MOVES: Final = """
    SELECT id, (
        SELECT '[' || {list}(at_ms) || ',' || {list}(seat) || ',' || {list}(type)
            || ',[' || {joined}(CAST(fields AS text), ',') || '],' || {list}(outcome) || ']'
        FROM (
            SELECT at_ms, seat, type, fields, outcome FROM games_move
            WHERE game_id = game.id AND at_ms IS NOT NULL ORDER BY seq
        ) in_order
    ) FROM games_game game WHERE id IN ({ids})
"""
_AGGREGATES: Final = {
    "sqlite": {"list": "json_group_array", "joined": "group_concat"},
    "postgresql": {"list": "json_agg", "joined": "string_agg"},
}


def moves_of(ids: Sequence[str]) -> dict[str, list[Move]]:
    query = _MOVES.format(ids=sql.places(ids), **_AGGREGATES[connection.vendor])
    moves: dict[str, list[Move]] = defaultdict(list)
    for game_id, columns in in_turns(sql.fetch(query, list(ids)) if ids else ()):
        if columns:
            moves[game_id] = list(map(Move._make, zip(*json.decode(columns), strict=True)))
    return moves
