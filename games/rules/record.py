"""The record of a game that is over, and its replay."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import chain
from typing import Any, Final, NamedTuple, TypeAlias

from games.rules import commands, engine, room
from games.rules.dealing import puzzle_tables
from games.rules.ruleset import Rules
from games.rules.state import Person, Setup
from games.rules.step import Refused, Snapshot, Step
from games.rules.times import iso, to_ms
from games.sentences import records
from games.sentences.formats import excerpt

Record: TypeAlias = dict[str, Any]
RecordedMove: TypeAlias = dict[str, Any]

FORMAT: Final = 1


class ReplayError(ValueError):
    """A record does not follow from its own rules and deck."""

    def __init__(self, reason: str, move: int | None = None) -> None:
        super().__init__(reason)
        self.move = move


class Move(NamedTuple):
    at_ms: int
    seat: int | None
    type: str
    fields: dict[str, Any]
    outcome: str

    @classmethod
    def of(cls, step: Step) -> "Move":
        outcome = step.verdict.outcome.value
        return cls(step.at_ms, step.seat, step.command.type, step.fields(), outcome)

    def recorded(self, number: int) -> RecordedMove:
        at_ms, seat, kind, fields, outcome = self
        return {
            "number": number,
            "at_ms": at_ms,
            "seat": seat,
            "type": kind,
            **fields,
            "outcome": outcome,
        }


def make_record(
    game: Snapshot, moves: Iterable[Move], published_at: int | None, *, voided: bool = False
) -> Record:
    setup, state = game.setup, game.state
    later_tables = puzzle_tables(setup.rules, setup.deck)[1:]
    return {
        "format": FORMAT,
        "id": game.id,
        "ruleset": setup.ruleset,
        "rules": setup.rules.to_keys(),
        "status": state.status,
        "started_at": iso(state.started_at),
        "ended_at": iso(state.ended_at),
        **({} if state.paused_ms is None else {"paused_ms": state.paused_ms}),
        "published_at": iso(published_at),
        "rated": setup.rated,
        "voided": voided,
        "house_rules": setup.house_rules,
        "tournament": setup.tournament or None,
        "daily": setup.daily or None,
        "deck": list(setup.deck[: setup.rules.pack_size]),
        **({"later_tables": list(map(list, later_tables))} if later_tables else {}),
        "players": [game.standing(seat) for seat in range(len(game.people))],
        "moves": [move.recorded(number) for number, move in enumerate(moves, start=1)],
    }


def replay(record: Mapping[str, Any]) -> Iterator[Step]:
    """Play a record again: the deal, then a step for each move. Raises `ReplayError`."""
    if record["started_at"] is None:
        return
    started_at = to_ms(datetime.fromisoformat(record["started_at"]))
    setup = Setup(
        ruleset=record["ruleset"],
        ruleset_name="",
        rules=Rules.from_keys(record["rules"]),
        deck=tuple(chain(record["deck"], *record.get("later_tables", ()))),
    )
    # Seats stand in for user ids, which not every player has.
    people = {p["seat"]: Person(p["seat"], p["name"], p["kind"]) for p in record["players"]}
    latecomers = {move["seat"] for move in record["moves"] if move["type"] in ("join", "admit")}
    seated = [person for seat, person in people.items() if seat not in latecomers]
    if len(seated) < setup.rules.min_players:
        raise ReplayError(records.record_too_few_players())
    game = engine.open_room(record["id"], setup, seated, started_at)
    for player, recorded in zip(game.state.players, record["players"], strict=False):
        player.handicap = recorded.get("handicap", 0)
    step = Step(game, commands.Deal(), started_at, None, None)
    room.deal(step)
    yield step
    for number, move in enumerate(record["moves"], start=1):
        now = started_at + move["at_ms"]
        try:
            step = next(engine.run_clock(step.game, now), None) or engine.apply(
                step.game, _command_of(move, step.game), now, people.get(move["seat"])
            )
        except Refused as refusal:
            raise ReplayError(records.move_refused(reason=refusal.verdict.detail), number) from None
        require_same(move, {"cards": None, "slot": None} | Move.of(step).recorded(number), number)
        yield step


def _command_of(move: RecordedMove, game: Snapshot) -> commands.Command:
    """Besides players' commands, a record holds what the site did, and the clock in a pause."""
    match move["type"], move["seat"]:
        case "pause", None:
            return commands.Hold()
        case "resume", None:
            return commands.Release()
        case "stop", None:
            return commands.Stop()
        case "admit", _:
            return commands.Admit()
        case "abandon", None if game.state.pause:
            return commands.Abandon()
        case "resign", _ if game.state.pause:
            return commands.Withdraw()
    return commands.parse_command(move)


def require_same(
    given: Mapping[str, Any], true: Mapping[str, Any], move: int | None = None
) -> None:
    for name, value in true.items():
        if given.get(name) != value:
            said = excerpt(given.get(name))
            reason = records.field_differs(field=name, given=said, true=excerpt(value))
            raise ReplayError(reason, move)
