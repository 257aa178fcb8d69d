"""Moves a game in time, for when the server's clock has been set."""

from copy import deepcopy
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from games.rules.step import Snapshot

# A field of a state, player or board whose name ends so holds a moment, and not a duration.
_MOMENTS: Final = ("_at", "_since")


def shifted(game: Snapshot, ms: int) -> Snapshot:
    """The same game as if all of it had happened `ms` later. Its moves' times stay as they are."""
    state, board = deepcopy((game.state, game.board))
    for part in filter(None, (state, board, *state.players)):
        _shift_moments(part, ms)
    for player in state.players:
        if (mind := player.mind) and mind.plan:
            mind.plan = replace(mind.plan, at=mind.plan.at + ms)
    return replace(game, state=state, board=board)


def _shift_moments(part: Struct, ms: int) -> None:
    for name in part.__struct_fields__:
        if name.endswith(_MOMENTS) and (moment := getattr(part, name)) is not None:
            setattr(part, name, moment + ms)
