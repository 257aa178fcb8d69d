"""Whether a record is true to itself. That says nothing of who wrote it."""

from itertools import islice
from typing import Any

import msgspec

from games.rules import schemas
from games.rules.errors import RulesError
from games.rules.matching import find_sets
from games.rules.record import ReplayError, replay, require_same
from games.rules.ruleset import Rules
from games.rules.times import iso, to_ms
from games.rules.validation import clean_keys, validate_recorded
from games.rules.words import counted


def verify(record: Any) -> None:
    """Raises `ReplayError`."""
    try:
        read = msgspec.convert(record, schemas.Record)
        rules = validate_recorded(read.rules)
    except (msgspec.ValidationError, RulesError, UnicodeError) as error:
        reason, _, place = str(error).partition(" - at `$.moves[")
        if place:
            index, _, field = place.rstrip("`").partition("]")
            raise ReplayError(
                f"Its {field[1:] or 'form'} is bad: {reason}.", int(index) + 1
            ) from None
        raise ReplayError(f"It is no record of format 1: {error}") from None
    _check_setup(read, rules)
    if read.started_at is None:
        if read.moves or read.status != "abandoned" or any(p.rank or p.score for p in read.players):
            raise ReplayError("It was never dealt, and yet it has moves or a result.")
        return
    last = None
    plain = {"rules": clean_keys(read.rules), "started_at": read.started_at.isoformat()}
    for last in replay(record | plain):  # noqa: B007
        pass
    if last is None or not last.state.is_over:
        raise ReplayError("The game is not over, so a move is missing.", len(read.moves) + 1)
    ending = {"status": read.status, "ended_at": iso(to_ms(read.ended_at))}
    require_same(ending, {"status": last.state.status, "ended_at": iso(last.state.ended_at)})
    for given, true in zip(read.players, last.state.players, strict=True):
        names = (f"score for seat {given.seat}", f"rank for seat {given.seat}")
        require_same(
            dict(zip(names, (given.score, given.rank), strict=True)),
            dict(zip(names, (true.score, true.rank), strict=True)),
        )


def _check_setup(read: schemas.Record, rules: Rules) -> None:
    if sorted(read.deck) != list(rules.cards):
        raise ReplayError("Its deck is not the pack of its rules, with each card once.")
    if [player.seat for player in read.players] != list(range(len(read.players))):
        raise ReplayError("Its seats are not numbered from 0 without gaps.")
    if len(read.players) > rules.max_players:
        raise ReplayError("It has more players than its rules allow.")
    if not all(
        1970 < each.year < 9000 for each in (read.started_at or read.ended_at, read.ended_at)
    ):
        raise ReplayError("Its times are out of range.")
    if read.published_at < read.ended_at:
        raise ReplayError("It was published before it ended.")
    if read.rated and read.house_rules:
        raise ReplayError("A game with house rules is never rated.")
    if rules.play == "puzzle":
        sets = list(islice(find_sets(rules, read.deck[: rules.table]), rules.sets + 1))
        if len(sets) != rules.sets:
            raise ReplayError(f"Its table does not hold exactly {counted(rules.sets, 'set')}.")
