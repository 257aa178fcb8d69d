"""Moves in the database: as receipts for commands, and as a game's record."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Final, NamedTuple

from django.db import connection
from django.db.models import QuerySet
from msgspec import json

from config.paging import after
from games import store
from games.messages import Result
from games.models import Game, Move
from games.rules import record
from games.rules.engine import is_move
from games.rules.step import Outcome, Step, Verdict
from games.rules.times import to_ms

RECORDS_AT_ONCE: Final = 100

_INSERT: Final = """
    INSERT INTO games_move
        (game_id, seq, at_ms, seat, type, fields, outcome, sender_id, command_id, code, detail)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s)
"""
_RECEIPTS: Final = """
    SELECT game_id, command_id, sender_id, seq, outcome, code, detail FROM games_move WHERE
"""


class CommandKey(NamedTuple):
    game_id: str
    command_id: str
    sender_id: int


def receipts(keys: Collection[CommandKey]) -> dict[CommandKey, Result]:
    """The first results of those commands that have changed their game before."""
    if not keys:
        return {}
    matches = " OR ".join(["(game_id = %s AND command_id = %s AND sender_id = %s)"] * len(keys))
    with connection.cursor() as cursor:
        cursor.execute(_RECEIPTS + matches, [part for key in keys for part in key])
        return {
            CommandKey(*key): Result(Verdict(Outcome(outcome), code, detail), seq)
            for *key, seq, outcome, code, detail in cursor.fetchall()
        }


def append(steps: Sequence[tuple[Step, CommandKey | None]]) -> None:
    rows = [
        (
            step.game.id,
            step.state.seq,
            step.at_ms if is_move(step) else None,
            step.seat,
            step.command.type,
            json.encode(step.command.fields()).decode(),
            step.verdict.outcome.value,
            key.sender_id if key else None,
            key.command_id if key else "",
            step.verdict.code,
            step.verdict.detail,
        )
        for step, key in steps
        if key or is_move(step)
    ]
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(_INSERT, rows)


def record_of(game: Game) -> record.Record | None:
    """None until the game is published: a record shows the deck."""
    return next(iter(_records([game])), None) if game.published_at else None


def records_in(games: QuerySet[Game]) -> Iterator[list[record.Record]]:
    """Those of the published games, oldest first, a few at a time. No cursor stays open."""
    ordering = ["published_at", "id"]
    rest = published = games.filter(published_at__isnull=False).order_by(*ordering)
    while batch := list(rest.only("published_at", "voided")[:RECORDS_AT_ONCE]):
        yield _records(batch)
        rest = published.filter(after(ordering, [batch[-1].published_at, batch[-1].id]))


def _records(games: Sequence[Game]) -> list[record.Record]:
    loaded = store.load_many([game.id for game in games])
    moves = defaultdict(list)
    rows = Move.objects.filter(game__in=loaded, at_ms__isnull=False).order_by("game", "seq")
    for game_id, *move in rows.values_list("game", *record.Move._fields):
        moves[game_id].append(record.Move(*move))
    return [
        record.make_record(
            loaded[game.id], moves[game.id], to_ms(game.published_at), voided=game.voided
        )
        for game in games
        if game.published_at and game.id in loaded
    ]
