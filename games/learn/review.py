"""What a finished game can teach: who took what when, where it stalled, and what went wrong."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Final, NamedTuple

from accounts.models import User
from games.history.replay import MOST_MOVES, cards_in_play
from games.models import Game
from games.rules.cards import Card
from games.rules.describe import what_it_cost
from games.rules.explain import why_not_a_set
from games.rules.positions import claimed_cards
from games.rules.record import Record, replay
from games.rules.step import Outcome, Step
from games.sentences.players import player_name

STALLS_SHOWN: Final = 3
SETS_SHOWN: Final = 6
MISTAKES_SHOWN: Final = 100


class Moment(NamedTuple):
    move: int
    at_ms: int
    seat: int
    name: str
    cards: tuple[Card, ...]
    took_ms: int = 0
    reason: str = ""
    cost: str = ""


class Stall(NamedTuple):
    """A long search, which lasted until a set was taken, more cards came, or the game ended."""

    move: int
    took_ms: int
    ended_by: Moment | None
    table: list[Card]
    sets: list[tuple[Card, ...]]
    brought_cards: bool = False

    @property
    def wanted(self) -> set[Card]:
        return {card for cards in self.sets for card in cards}


class _Wait(NamedTuple):
    took_ms: int
    move: int
    ended_by: Moment | None
    step: Step


@dataclass
class Review:
    names: list[str]
    is_memory: bool
    cut_short: bool
    length_ms: int = 1
    announced_by: str = ""
    taken: list[Moment] = field(default_factory=list)
    mistakes: list[Moment] = field(default_factory=list)
    stalls: list[Stall] = field(default_factory=list)
    # With the cards face down, a miss is only the way to look at them.
    has_mistakes: bool = True
    # None for all of them.
    shown_seats: list[int] | None = None

    def narrow_to(self, seat: int | None) -> None:
        """Leave out what the others took and got wrong, from which their scores would follow."""
        self.shown_seats = [] if seat is None else [seat]
        self.taken = [each for each in self.taken if each.seat == seat]
        self.mistakes = [each for each in self.mistakes if each.seat == seat]
        self.announced_by = ""

    def lanes(self) -> list[tuple[str, list[tuple[Moment, str]]]]:
        """Each player's sets and mistakes, with how far along the game they came, in per cent."""
        moments = sorted([*self.taken, *self.mistakes])
        return [
            (
                name,
                [(m, f"{100 * m.at_ms / self.length_ms:.1f}") for m in moments if m.seat == seat],
            )
            for seat, name in enumerate(self.names)
            if self.shown_seats is None or seat in self.shown_seats
        ]


def review_for(viewer: User | None, game: Game, record: Record) -> Review:
    review = review_of(record)
    if game.scores_hidden and viewer and viewer.is_pupil:
        review.narrow_to(game.seats.filter(user=viewer).values_list("number", flat=True).first())
    return review


def review_of(record: Record) -> Review:
    review = Review(
        [player_name(player["name"]) for player in record["players"]],
        is_memory=record["rules"]["play"] == "memory",
        cut_short=len(record["moves"]) > MOST_MOVES,
        has_mistakes=not record["rules"].get("face_down"),
    )
    waits: list[_Wait] = []
    since = 0
    for number, step in enumerate(islice(replay(record), MOST_MOVES + 1)):
        events = {event["type"]: event for event in step.events}
        review.length_ms = max(1, step.at_ms)
        if won := events.get("set"):
            review.taken.append(_moment(number, step, won["cards"], took_ms=won["took_ms"]))
        elif step.verdict.outcome is Outcome.WRONG and review.has_mistakes:
            review.mistakes.append(_mistake(number, step))
        elif step.command.type == "announce":
            review.announced_by = player_name(step.name_of(step.own_seat))
        if number and events.keys() & {"set", "dealt", "ended"}:
            waits.append(_Wait(step.at_ms - since, number, review.taken[-1] if won else None, step))
            since = step.at_ms
    longest_first = sorted(waits, key=lambda wait: -wait.took_ms)
    review.stalls = list(islice(filter(None, map(_stall, longest_first)), STALLS_SHOWN))
    return review


def _stall(wait: _Wait) -> Stall | None:
    """None for a wait at the end of a game, when there was nothing left to find or to deal."""
    took_ms, number, ended_by, step = wait
    before, board = step.before, step.before.board
    if board is None:
        return None
    sets = list(islice(board.open_sets(before), SETS_SHOWN))
    brought_cards = not ended_by and any(event["type"] == "dealt" for event in step.events)
    if not sets and not brought_cards:
        return None
    table = [] if step.rules.takes_turns else cards_in_play(before)
    return Stall(number, took_ms, ended_by, table, sets, brought_cards)


def _moment(
    number: int, step: Step, cards: tuple[Card, ...], took_ms: int = 0, reason: str = ""
) -> Moment:
    return Moment(
        number,
        step.at_ms,
        step.own_seat,
        player_name(step.name_of(step.own_seat)),
        tuple(cards),
        took_ms,
        reason,
    )


def _mistake(number: int, step: Step) -> Moment:
    cards = claimed_cards(step)
    if step.command.type == "flip":
        return _moment(number, step, cards, reason=why_not_a_set(step.rules, cards)[1])
    moment = _moment(number, step, cards, reason=step.verdict.detail)
    return moment._replace(
        cost="" if step.rules.takes_turns else what_it_cost(step.game.wrong_cost)
    )
