"""A record as the positions in which its claims were made, with the sets that lay there."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Final, NamedTuple

from games.rules import commands
from games.rules.cards import Card
from games.rules.record import Record, replay
from games.rules.step import Board, Outcome, Step

MOST_SETS: Final = 200


class Claim(NamedTuple):
    # The move's, as in the record.
    number: int
    step: Step
    cards: tuple[Card, ...]
    # As it was before.
    board: Board


def claimed_cards(step: Step) -> tuple[Card, ...]:
    """The cards that a step had judged, if any. With cards face down, the last flip claims."""
    for event in step.events:
        if event["type"] in ("set", "wrong"):
            return tuple(event["cards"])
    is_miss = isinstance(step.command, commands.Flip) and step.verdict.outcome is Outcome.WRONG
    if is_miss and step.game.board:
        return step.game.board.cards_up(step.game, step.own_seat)
    return ()


def claims_in(record: Record) -> Iterator[Claim]:
    for number, step in enumerate(replay(record)):
        if step.before.board and (cards := claimed_cards(step)):
            yield Claim(number, step, cards, step.before.board)


def positions(claims: Iterable[Claim]) -> Iterator[dict[str, Any]]:
    """For claims of one game. Searching is the slow part, so a wrong claim's table is kept."""
    searched, sets = None, []
    for number, step, cards, board in claims:
        table, won = board.face_up(step.before), board.sets_won()
        if searched != (table, len(won)):
            searched = table, len(won)
            sets = list(islice(board.open_sets(step.before), MOST_SETS + 1))
        yield {
            "number": number,
            "seat": step.seat,
            "table": table,
            **({"last_set": won[-1].cards if won else None} if step.rules.chain else {}),
            "sets": sets[:MOST_SETS],
            **({"more": True} if len(sets) > MOST_SETS else {}),
            "cards": cards,
            "outcome": step.verdict.outcome.value,
            "took_ms": step.now - board.search_began(),
        }
