"""Checks that a record follows from its own rules and deck. That does not prove who made it."""

from itertools import islice
from typing import Any

import msgspec

from games.rules import schemas
from games.rules.cards import Card
from games.rules.errors import RulesError
from games.rules.matching import find_sets
from games.rules.record import ReplayError, replay, require_same
from games.rules.ruleset import Rules
from games.rules.times import iso, to_ms
from games.rules.validation import clean_keys, validate_recorded
from games.sentences import records, refusals
from games.sentences.formats import excerpt


def verify(record: Any) -> None:
    """Raise `ReplayError` unless the record's rules, deck and moves replay to its result."""
    try:
        read = msgspec.convert(record, schemas.Record)
        rules = validate_recorded(read.rules)
    except (msgspec.ValidationError, RulesError, UnicodeError) as error:
        _check_form_of_moves(record)
        raise ReplayError(records.no_record(error=str(error))) from None
    _check_setup(read, rules)
    _check_tables(read, rules)
    if read.started_at is None:
        if read.moves or read.status != "abandoned" or any(p.rank or p.score for p in read.players):
            raise ReplayError(records.record_undealt())
        return
    last = None
    plain = {"rules": clean_keys(read.rules), "started_at": read.started_at.isoformat()}
    for last in replay(record | plain):  # noqa: B007
        pass
    if last is None or not last.state.is_over:
        raise ReplayError(records.record_unfinished(), len(read.moves) + 1)
    ending = {"status": read.status, "ended_at": iso(to_ms(read.ended_at))}
    require_same(ending, {"status": last.state.status, "ended_at": iso(last.state.ended_at)})
    for given, true in zip(read.players, last.state.players, strict=True):
        for field in ("score", "rank", "handicap"):
            said, found = getattr(given, field), getattr(true, field)
            if said != found:
                raise ReplayError(
                    records.seat_differs(
                        field=field, seat=given.seat, given=excerpt(said), true=excerpt(found)
                    )
                )


def _check_form_of_moves(record: Any) -> None:
    """Read the moves one by one, to give the number of the first that is malformed."""
    moves = record.get("moves") if isinstance(record, dict) else None
    for number, move in enumerate(moves if isinstance(moves, list) else (), start=1):
        try:
            msgspec.convert(move, schemas.Move)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise ReplayError(records.no_move(error=str(error)), number) from None


def _check_setup(read: schemas.Record, rules: Rules) -> None:
    if sorted(read.deck) != list(rules.cards):
        raise ReplayError(records.record_deck())
    if [player.seat for player in read.players] != list(range(len(read.players))):
        raise ReplayError(records.record_seats())
    if len(read.players) > rules.max_players:
        raise ReplayError(records.record_too_many_players())
    if not all(
        1970 < each.year < 9000 for each in (read.started_at or read.ended_at, read.ended_at)
    ):
        raise ReplayError(records.record_times())
    if read.published_at < read.ended_at:
        raise ReplayError(records.record_published_early())
    _check_stakes(read, rules)


def _check_stakes(read: schemas.Record, rules: Rules) -> None:
    if read.rated and read.house_rules:
        raise ReplayError(records.record_rated_house_rules())
    if any(each.handicap for each in read.players) and (rules.takes_turns or not read.house_rules):
        raise ReplayError(records.record_handicap())
    was_paused = any(move.type == "pause" for move in read.moves)
    if was_paused and (read.rated or read.daily or read.tournament):
        raise ReplayError(refusals.no_pause())
    was_supervised = any(move.type in ("admit", "stop") for move in read.moves)
    if was_supervised and (read.rated or read.daily or read.tournament):
        raise ReplayError(records.record_supervised())
    if read.rated and rules.cooperative:
        raise ReplayError(records.record_rated_team())


def _check_tables(read: schemas.Record, rules: Rules) -> None:
    if len(read.later_tables) != rules.tables - 1:
        raise ReplayError(records.record_tables())
    if rules.play == "puzzle":
        for table in (read.deck[: rules.table], *read.later_tables):
            _check_puzzle(rules, table)


def _check_puzzle(rules: Rules, table: list[Card]) -> None:
    if not len(table) == len(set(table).intersection(rules.cards)) == rules.table:
        raise ReplayError(records.record_tables())
    if len(list(islice(find_sets(rules, table), rules.sets + 1))) != rules.sets:
        raise ReplayError(records.record_puzzle(sets=rules.sets))
