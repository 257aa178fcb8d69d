"""The handicaps that would have made a game even.

A player's pace is the game's length divided by their sets, and players with the same pace take as
many sets. A pace is the time spent looking for a set plus the rest after it. So each player gets
the rest that they had, plus what their pace lacks of the slowest player's. Since that starts from
the rests that they had, what one game gets wrong the next corrects.
"""

from collections.abc import Mapping
from typing import Final

from games.rules import handicaps
from games.rules.commands import LONGEST_REST_SECONDS
from games.rules.state import Player, Status
from games.rules.step import Snapshot

# Fewer sets than this say too little about anybody.
FEWEST_SETS: Final = 6
# A game is even if nobody took more than 60 sets for another's 40.
EVEN_ENOUGH: Final = 1.5
# One who takes next to no sets may be only a little too slow each time, and lose the cards that
# they were looking at. So no search is believed to take over this many times the quickest pace.
WIDEST_GAP: Final = 5.5
# Some go on looking while they rest, and so lose less than the rest's length. This much rest for
# each second of pace is a little too little for them, and a little too much for the others.
REST_FOR_A_SECOND: Final = 1.2


def offered_rests(game: Snapshot) -> list[int] | None:
    """Seconds for each seat. None if the game was even, says too little, or cannot be helped."""
    if not _could_want_handicaps(game):
        return None
    players = game.state.players
    # Whoever missed a part of the game keeps the handicap that they had.
    judged = {
        seat: each for seat, each in enumerate(players) if not (each.resigned or each.came_late)
    }
    sets = [player.sets for player in judged.values()]
    if sum(sets) < FEWEST_SETS or max(sets) <= EVEN_ENOUGH * min(sets):
        return None
    length = game.duration_ms / 1000
    paces = {seat: _pace(each, length, length / max(sets)) for seat, each in judged.items()}
    wanted = _rests_for(paces, {seat: each.handicap for seat, each in judged.items()})
    had = [player.handicap for player in players]
    rests = [wanted.get(seat, old) for seat, old in enumerate(had)]
    return None if rests == had else rests


def rests_from_searches(searches: Mapping[int, float]) -> dict[int, int]:
    """For players who have not met: from the seconds that each needs to find a set."""
    quickest = min(searches.values())
    if max(searches.values()) <= EVEN_ENOUGH * quickest:
        return {}
    paces = {who: min(seconds, WIDEST_GAP * quickest) for who, seconds in searches.items()}
    return _rests_for(paces, dict.fromkeys(paces, 0))


def _rests_for(paces: Mapping[int, float], had: Mapping[int, int]) -> dict[int, int]:
    slowest = max(paces.values())
    wanted = {who: had[who] + REST_FOR_A_SECOND * (slowest - pace) for who, pace in paces.items()}
    # Rest that everybody would have only makes the game longer.
    least = min(wanted.values())
    return {who: min(round(rest - least), LONGEST_REST_SECONDS) for who, rest in wanted.items()}


def _could_want_handicaps(game: Snapshot) -> bool:
    """A team has nobody to draw level with, and a handicap would stop a game being rated."""
    setup = game.setup
    is_casual_contest = not (setup.rules.cooperative or setup.rated_asked)
    return (
        game.state.status is Status.FINISHED and is_casual_contest and not setup.rules.takes_turns
    )


def _pace(player: Player, length: float, quickest: float) -> float:
    slowest_believed = player.handicap + WIDEST_GAP * quickest
    return min(length / player.sets, slowest_believed) if player.sets else slowest_believed


def offered_handicaps(game: Snapshot) -> dict[str, int] | None:
    """The same by holder, for a room in which the seats may differ."""
    if (rests := offered_rests(game)) is None:
        return None
    pairs = zip(handicaps.holders(game), rests, strict=True)
    return {who: seconds for who, seconds in pairs if seconds}
