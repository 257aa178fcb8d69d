"""The result of a game played alone or by a team, and how such results compare."""

from enum import StrEnum
from typing import Final, NamedTuple

from games.rules.memory import Memory
from games.rules.ruleset import Rules
from games.rules.state import Ending
from games.rules.step import Snapshot

_PLAYED_TO_THE_END: Final = (Ending.PLAYED_OUT, Ending.TABLE_FULL, Ending.TARGET, Ending.ANNOUNCED)
# More milliseconds than any game takes, so that a point outweighs any time.
_A_POINT: Final = 10**12


class Measure(StrEnum):
    TIME = "time"
    SCORE = "score"
    TURNS = "turns"

    @classmethod
    def of(cls, rules: Rules) -> "Measure":
        if rules.takes_turns:
            return cls.TURNS
        return cls.SCORE if rules.extra_cards == "paid" else cls.TIME


class SoloResult(NamedTuple):
    measure: Measure
    score: int
    # With the seconds added for wrong claims.
    time_ms: int
    turns: int

    @property
    def order(self) -> int:
        """A number to sort results by. Lower is better, and equal numbers are a tie."""
        if self.measure is Measure.TURNS:
            return self.turns
        return self.time_ms - (self.score * _A_POINT if self.measure is Measure.SCORE else 0)


def solo_result(game: Snapshot) -> SoloResult | None:
    """None unless one player played the game to its end."""
    state, board = game.state, game.board
    if len(state.players) != 1 or state.ending not in _PLAYED_TO_THE_END:
        return None
    if isinstance(board, Memory) and any(each.sets for each in board.announcements):
        return None
    [player] = state.players
    time_ms = game.duration_ms + game.penalty_ms
    return SoloResult(Measure.of(game.setup.rules), player.score, time_ms, player.wrong + 1)


def team_result(game: Snapshot) -> SoloResult | None:
    """None unless a team played the game to its end, and nobody left it."""
    state = game.state
    if not game.is_team_game or state.ending not in _PLAYED_TO_THE_END:
        return None
    if any(player.resigned for player in state.players):
        return None
    time_ms = game.duration_ms + game.penalty_ms
    return SoloResult(Measure.of(game.setup.rules), game.team_score, time_ms, turns=0)
