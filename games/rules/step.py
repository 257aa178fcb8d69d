"""One change to a game, while it is being worked out."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

from msgspec import Struct, json

from games.rules.cards import Card
from games.rules.commands import Command
from games.rules.costs import Cost, wrong_claim_cost
from games.rules.ruleset import Rules
from games.rules.state import Ending, Person, Player, Setup, State, Status
from games.sentences import refusals

Event: TypeAlias = dict[str, Any]


class Outcome(StrEnum):
    OK = "ok"
    WRONG = "wrong"
    LATE = "late"
    REFUSED = "refused"


class Verdict(NamedTuple):
    outcome: Outcome = Outcome.OK
    code: str = ""
    # A `Sentence`, or plain text: pass it to `str()` for the reader's language.
    detail: str = ""


class Refused(Exception):  # noqa: N818 (a verdict, not a fault)
    """The rules do not allow the command. It changes nothing and costs nothing."""

    outcome = Outcome.REFUSED

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.verdict = Verdict(self.outcome, code, detail)


class Late(Refused):
    """A refusal of a command that would have been allowed a moment earlier."""

    outcome = Outcome.LATE


class Timer(NamedTuple):
    """What the clock will do, and when, unless somebody acts first."""

    at: int
    command: Command
    seat: int | None = None


class Found(Struct, array_like=True):
    seat: int
    cards: tuple[Card, ...]
    took_ms: int

    def view(self) -> dict[str, Any]:
        return {"seat": self.seat, "cards": list(self.cards), "took_ms": self.took_ms}


class Board(Struct, omit_defaults=True):
    """The cards of a game in play. Each way of playing is a subclass, stored as JSON."""

    @classmethod
    def deal(cls, step: "Step") -> Self:
        raise NotImplementedError

    def play(self, step: "Step", command: Command) -> None:
        """Carry out a command, or raise `Refused`."""
        raise NotImplementedError

    def sets_won(self) -> list[Found]:
        raise NotImplementedError

    def open_sets(self, game: "Snapshot") -> Iterator[tuple[Card, ...]]:
        """The sets that could be won now, whether or not their cards are face up."""
        raise NotImplementedError

    def face_up(self, game: "Snapshot") -> list[Card | None]:
        """By slot, with every card turned over. For a game that is published."""
        raise NotImplementedError

    def search_began(self) -> int:
        """When the search for the next set began."""
        raise NotImplementedError

    def cards_up(self, game: "Snapshot", seat: int) -> tuple[Card, ...]:
        """The face-down cards that a seat has just turned up, in that order."""
        return tuple(self.turned_up_by(seat).values())

    def after_resignation(self, step: "Step") -> None:
        """Free whatever the player who resigned was holding up, such as a call or a turn."""

    def after_admission(self, step: "Step") -> None:
        """Make room for a player whom the site has seated after the deal."""

    def seat_to_move(self) -> int | None:
        return None

    def player_view(self, game: "Snapshot", seat: int) -> dict[str, Any]:
        return {}

    def turned_up_by(self, seat: int) -> dict[int, Card]:
        """By slot, the cards that this seat alone can see. They are in no view."""
        return {}

    def timer(self, game: "Snapshot") -> Timer | None:
        return None

    def view(self, game: "Snapshot") -> dict[str, Any]:
        """What everybody at the table can see."""
        raise NotImplementedError

    def view_for_study(self, game: "Snapshot") -> dict[str, Any]:
        """For a replay or a review, which also show the cards of a face-down race."""
        return self.view(game)

    def sentences(self, game: "Snapshot") -> dict[str, str]:
        """The fields of the view that now describe cards in words."""
        return {}


class Snapshot(Struct, kw_only=True):
    """A whole game at one moment. Only a `Step` changes one, and then its own copy."""

    id: str
    setup: Setup
    people: list[Person]
    state: State
    board: Board | None = None

    @property
    def time_up_at(self) -> int | None:
        limit, started_at = self.setup.rules.time_limit, self.state.started_at
        return None if limit is None or started_at is None else started_at + limit * 1000

    @property
    def duration_ms(self) -> int:
        """From the deal to the end."""
        return (self.state.ended_at or 0) - (self.state.started_at or 0)

    @property
    def is_at_one_device(self) -> bool:
        return sum(each.kind != "bot" for each in self.people) == 1 or bool(self.setup.keeper_id)

    @property
    def wrong_cost(self) -> Cost:
        return wrong_claim_cost(self.setup.rules, alone=len(self.state.players) == 1)

    @property
    def penalty_ms(self) -> int:
        """The time that wrong claims have added to a lone player's or a team's result."""
        seconds = self.wrong_cost.seconds
        return sum(each.wrong for each in self.state.players) * seconds * 1000 if seconds else 0

    @property
    def team_score(self) -> int:
        return sum(player.score for player in self.state.players)

    @property
    def is_team_game(self) -> bool:
        return self.setup.rules.cooperative and len(self.people) > 1

    @property
    def has_enough_players_left(self) -> bool:
        """A contest needs two. A team plays on while it has anybody but bots."""
        seats = self.state.seats_in_play()
        if self.setup.rules.cooperative:
            return any(self.people[seat].kind != "bot" for seat in seats)
        return len(seats) > 1

    def set_times(self, seat: int) -> list[int]:
        won = self.board.sets_won() if self.board else []
        return [found.took_ms for found in won if found.seat == seat]

    def seat_of(self, user_id: int | None) -> int | None:
        for seat, person in enumerate(self.people):
            if user_id is not None and person.user_id == user_id:
                return seat
        return None

    def standing(self, seat: int) -> dict[str, Any]:
        """What both the view and the record say of a player."""
        person, player = self.people[seat], self.state.players[seat]
        who = {"user_id": person.user_id, "name": person.name, "kind": person.kind}
        told = {"seat": seat, **who, "score": player.score, "rank": player.rank}
        if person.automated:
            told["automated"] = True
        return told | {"handicap": player.handicap} if player.handicap else told

    def is_played_by(self, user_id: int) -> bool:
        return user_id == self.setup.keeper_id or self.seat_of(user_id) is not None


class Step:
    """A command's effect: the game after it, the verdict, and what happened."""

    def __init__(
        self, before: Snapshot, command: Command, now: int, seat: int | None, sender: Person | None
    ) -> None:
        self.before = before
        self.command = command
        # Clocks differ between hosts, but a game's time never runs backwards.
        self.now = max(now, before.state.changed_at)
        self.seat = seat
        self.sender = sender
        self.verdict = Verdict()
        self.events: list[Event] = []
        # Cards that the command shows to its sender, and to nobody else.
        self.shown: tuple[Card, ...] = ()
        self.game = Snapshot(
            id=before.id,
            setup=before.setup,
            people=list(before.people),
            state=_copy(before.state),
            board=before.board and _copy(before.board),
        )
        self.state = self.game.state
        self.state.seq += 1
        self.state.changed_at = self.now

    @property
    def rules(self) -> Rules:
        return self.game.setup.rules

    @property
    def at_ms(self) -> int:
        """The time since the deal, without pauses."""
        return self.now - (self.state.started_at or 0)

    @property
    def own_seat(self) -> int:
        if self.seat is None:
            raise Refused("not_a_player", refusals.no_seat())
        return self.seat

    @property
    def player(self) -> Player:
        return self.state.players[self.own_seat]

    def fields(self) -> dict[str, Any]:
        """What a record keeps of the move, besides its type."""
        return self.command.fields() | ({"cards": list(self.shown)} if self.shown else {})

    def name_of(self, seat: int) -> str:
        return self.game.people[seat].name

    def tell(self, kind: str, **fields: object) -> None:
        self.events.append({"type": kind, **fields})

    def move_on(self) -> None:
        """Note a change after which `require_fresh_look` refuses commands from earlier views."""
        self.state.moved_seq = self.state.seq

    def require_fresh_look(self, detail: str) -> None:
        seen = self.command.seen
        if seen is not None and seen < self.state.moved_seq:
            raise Late("out_of_date", detail)

    def require_game_on(self) -> None:
        if self.state.is_over:
            raise Late("game_over", refusals.game_over())

    def end(self, ending: Ending) -> None:
        state = self.state
        state.status = Status.ABANDONED if ending is Ending.ABANDONED else Status.FINISHED
        state.ending, state.ended_at, state.starts_at = ending, self.now, None
        state.pause = None
        if state.started_at is not None:
            results = [
                (not player.resigned, 0 if self.rules.cooperative else player.score)
                for player in state.players
            ]
            for player, own in zip(state.players, results, strict=True):
                player.rank = 1 + sum(other > own for other in results)
        self.tell("ended", ending=ending)


_S = TypeVar("_S", bound=Struct)


def _copy(value: _S) -> _S:
    # Many times faster than `copy.deepcopy`.
    return json.decode(json.encode(value), type=type(value))
