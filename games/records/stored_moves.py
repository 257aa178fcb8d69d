"""Reads the moves that records show."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Final

from django.db import connection
from msgspec import json

from config.common.turns import in_turns
from games.play import sql
from games.rules.record import Move

# A game's moves come as one JSON text: a list of their `seq`s, and one for each field of `Move`.
# That is twice as quick as a list for each move, and four times as quick as a row for each.
_MOVES: Final = """
    SELECT game_id,
        '[' || {list}(seq) || ',' || {list}(at_ms) || ',' || {list}(seat) || ',' || {list}(type)
        || ',[' || {joined}(CAST(fields AS text), ',') || '],' || {list}(outcome) || ']'
    FROM games_move WHERE game_id IN ({ids}) AND at_ms IS NOT NULL GROUP BY game_id
"""
_AGGREGATES: Final = {
    "sqlite": {"list": "json_group_array", "joined": "group_concat"},
    "postgresql": {"list": "json_agg", "joined": "string_agg"},
}


def moves_of(ids: Sequence[str]) -> dict[str, list[Move]]:
    unread = in_turns(unread_moves(ids).items())
    return defaultdict(list, {game_id: list(moves) for game_id, moves in unread})


def unread_moves(ids: Sequence[str]) -> dict[str, Iterator[Move]]:
    """Each game's are decoded only when they are read, which keeps a batch small in memory."""
    query = _MOVES.format(ids=sql.places(ids), **_AGGREGATES[connection.vendor])
    rows = sql.fetch(query, list(ids)) if ids else []
    return {game_id: _decoded(columns) for game_id, columns in rows}


def _decoded(columns: str) -> Iterator[Move]:
    seqs, *values = json.decode(columns)
    moves = map(Move._make, zip(*values, strict=True))
    for _, move in sorted(zip(seqs, moves, strict=True)):
        yield move
