"""The quickest set of a finished game, which its result shows."""

from operator import attrgetter
from typing import NamedTuple

from games.rules.cards import Card
from games.rules.step import Snapshot


class QuickestSet(NamedTuple):
    name: str
    is_own: bool
    cards: tuple[Card, ...]
    took_ms: int


def quickest_set(game: Snapshot, user_id: int | None) -> QuickestSet | None:
    """A player's own, or for anybody else the quickest of the game."""
    setup, seat = game.setup, game.seat_of(user_id)
    # Speed is not the point of a memory game or a gentle one.
    is_about_speed = not (setup.rules.takes_turns or setup.rules.free_mistakes)
    is_secret = seat is None and (setup.sealed or setup.scores_hidden)
    if not (game.board and game.state.is_over and is_about_speed) or is_secret:
        return None
    sets = [found for found in game.board.sets_won() if seat in (None, found.seat)]
    if not sets:
        return None
    best = min(sets, key=attrgetter("took_ms"))
    return QuickestSet(game.people[best.seat].name, best.seat == seat, best.cards, best.took_ms)
