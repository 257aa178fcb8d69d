"""What a finished game counts as for each player's rating: so many points out of so many."""

from enum import StrEnum
from typing import NamedTuple

from games.rules.ruleset import Rules
from games.rules.state import Ending, Player, State


class Remark(StrEnum):
    """Why a change is not simply that of the sets taken. These are stored."""

    PENALTIES = "penalties"
    RESIGNED = "resigned"
    OUTLASTED = "outlasted"
    ABANDONED = "abandoned"
    NEWCOMERS = "newcomers"
    FAVOURITE = "favourite"
    WON = "won"


class Tally(NamedTuple):
    points: int
    out_of: int
    # Whether they came first, and somebody did not.
    won: bool = False
    # Whether the points are simply the sets that were taken.
    in_sets: bool = True
    remark: Remark | None = None


class Tallies(NamedTuple):
    seats: list[Tally]
    # The most sets that the game could have had, and the points for each.
    most_sets: int
    points_a_set: int = 1


def tally(rules: Rules, state: State) -> Tallies:
    """Whoever gives up counts as having played on as badly as possible, so it never pays."""
    players, most = state.players, rules.most_sets
    # A memory game's score is in cards.
    points_a_set = rules.set_size if rules.takes_turns else 1
    scored = sum(max(each.score, 0) for each in players)
    unplayed = points_a_set * max(most - sum(each.sets for each in players), 0)
    in_sets = all(each.score == each.sets for each in players)
    has_loser = any(each.rank != 1 for each in players)

    def of(player: Player) -> Tally:
        points, won = max(player.score, 0), has_loser and player.rank == 1
        if player.resigned:
            return Tally(0, points_a_set * most, False, False, Remark.RESIGNED)
        if state.ending is Ending.RESIGNED:
            return Tally(points + unplayed, scored + unplayed, won, False, Remark.OUTLASTED)
        if state.ending is Ending.ABANDONED and player.rank != 1:
            return Tally(points, scored + unplayed, won, False, Remark.ABANDONED)
        is_penalised = player.score < points_a_set * player.sets or player.score < 0
        return Tally(points, scored, won, in_sets, Remark.PENALTIES if is_penalised else None)

    return Tallies([of(each) for each in players], most, points_a_set)
