"""Moves in the database, which are also the receipts for their commands."""

from collections.abc import Collection, Sequence
from typing import Any, Final, NamedTuple

from msgspec import json

from games.play import sql
from games.play.messages import Result
from games.rules.engine import is_move
from games.rules.step import Outcome, Step, Verdict
from games.sentences.sentence import from_stored, to_stored

_INSERT: Final = """
    INSERT INTO games_move
        (game_id, seq, at_ms, seat, type, fields, outcome, sender_id, command_id, code, detail)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s)
"""
_RECEIPTS: Final = """
    SELECT game_id, command_id, sender_id, seq, outcome, code, detail,
        CASE type WHEN 'flip' THEN CAST(fields AS text) ELSE '{}' END
    FROM games_move WHERE
"""


class CommandKey(NamedTuple):
    game_id: str
    command_id: str
    sender_id: int


def receipts_query(keys: Collection[CommandKey]) -> sql.Statement:
    """Finds those of these commands that have already been carried out."""
    matches = " OR ".join(["(game_id = %s AND command_id = %s AND sender_id = %s)"] * len(keys))
    values = [part for key in keys for part in key]
    return sql.Statement(_RECEIPTS + matches, [values] if keys else [])


def receipts_in(rows: Sequence[Any]) -> dict[CommandKey, Result]:
    return {
        CommandKey(*key): Result(Verdict(Outcome(outcome), code, from_stored(detail)), seq).showing(
            tuple(json.decode(flip).get("cards", ()))
        )
        for *key, seq, outcome, code, detail, flip in rows
    }


def appending(steps: Sequence[tuple[Step, CommandKey | None]]) -> sql.Statement:
    rows = [
        (
            step.game.id,
            step.state.seq,
            step.at_ms if is_move(step) else None,
            step.seat,
            step.command.type,
            json.encode(step.fields()).decode(),
            step.verdict.outcome.value,
            key.sender_id if key else None,
            key.command_id if key else "",
            step.verdict.code,
            to_stored(step.verdict.detail),
        )
        for step, key in steps
        if key or is_move(step)
    ]
    return sql.Statement(_INSERT, rows)
