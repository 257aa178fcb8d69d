"""Calls a player to their table, on whatever page they have open."""

import zlib
from collections.abc import Iterator
from datetime import datetime
from typing import Any, Final

from accounts.social.notices import Notice
from games.models import Game
from games.rules.state import Status

# The last table of a large round is called so long before its deal.
_LAST_CALL_MS: Final = 5000


def calls_to_tables(user_id: int | None) -> Iterator[Notice]:
    """A call holds until the player comes. Where nobody forfeits, nothing notes who has come, so
    there it holds for as long as they are in the game.
    """
    games = Game.objects.filter(deadline__isnull=False).exclude(tournament="")
    seated = games.filter(seats__user=user_id) if user_id else games
    columns = ("id", "tournament", "created_at", "state", "seats__number", "seats__user")
    for game_id, event_id, created_at, state, seat, user in seated.values_list(*columns):
        player = state["players"][seat]
        is_expected = player.get("awaited") or not state.get("grace_ms")
        if user and is_expected and not player.get("resigned"):
            fields = {"game": game_id, "tournament": event_id}
            turn = _turn(game_id, created_at, state)
            yield Notice(user, f"table-{game_id}", "game", fields, turn)


def turns_to_come(event_id: str) -> dict[str, int]:
    """By game, when its players should come, for those of the event that are not yet dealt."""
    waiting = Game.objects.of_tournament(event_id).filter(status=Status.WAITING)
    rows = waiting.values_list("id", "created_at", "state")
    return {row[0]: _turn(*row) for row in rows}


def _turn(game_id: str, created_at: datetime, state: dict[str, Any]) -> int:
    """A large round has a long countdown, over which its tables are spread by lot.

    So its pages are not all asked for in one moment, and opponents wait for theirs side by side.
    """
    opened = int(created_at.timestamp() * 1000)
    # A deal that is put off changes nobody's turn, or they would be called again and again.
    due = state.get("deal_planned_at") or state.get("starts_at") or 0
    spare = due - opened - _LAST_CALL_MS
    return opened + zlib.crc32(game_id.encode()) % spare if spare > 0 else 0
