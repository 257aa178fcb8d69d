"""Moves a game in time, after a pause or when the server's clock has been set."""

from copy import deepcopy
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from games.rules.step import Snapshot

# A field of a state, player or board whose name ends so holds a moment, and not a duration.
_MOMENTS: Final = ("_at", "_since")


def shifted(game: Snapshot, ms: int) -> Snapshot:
    """The same game as if all of it had happened `ms` later. Its moves' times stay as they are."""
    moved = replace(game, state=deepcopy(game.state), board=deepcopy(game.board))
    shift(moved, ms)
    return moved


def shift(game: Snapshot, ms: int) -> None:
    """Like `shifted`, but changes the game itself."""
    state = game.state
    for part in filter(None, (state, state.pause, game.board, *state.players, *state.held)):
        _shift_moments(part, ms)
    for player in state.players:
        if (mind := player.mind) and mind.plan:
            mind.plan = replace(mind.plan, at=mind.plan.at + ms)


def _shift_moments(part: Struct, ms: int) -> None:
    for name in part.__struct_fields__:
        if name.endswith(_MOMENTS) and (moment := getattr(part, name)) is not None:
            setattr(part, name, moment + ms)
