"""The one validator, for seeds, house rules, the designer, the API and the admin."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, Final, TypeAlias

from msgspec.structs import replace

from games.rules import trials
from games.rules.cards import PROPERTIES, cards_of
from games.rules.dealing import known_puzzle
from games.rules.errors import RulesError
from games.rules.figures import count_sets
from games.rules.keys import KEYS, PLAYS, keys_for
from games.rules.matching import has_set
from games.rules.ruleset import SET_SIZES, Rules
from games.rules.spelling import respell
from games.sentences import faults

Faults: TypeAlias = Iterator[tuple[str, str]]

_VALUES_NEEDED: Final = {"paired": (1, 2, 4), "ultra": (1, 3), "ghost": (1, 3)}
_MOST_TIMED_TURNS: Final = 2000


def clean_keys(keys: Mapping[str, Any], base: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """`keys` laid over `base`, each one checked and in its one spelling. Raises `RulesError`."""
    if len(keys) > 2 * len(KEYS):
        raise RulesError({"rules": faults.too_many_keys(given=len(keys), known=len(KEYS))})
    given, base = respell(keys), base or {}
    play = given.get("play", base.get("play", "race"))
    if found := dict(_faults_of_single_keys(given, play)):
        raise RulesError(found)
    return {name: value for name, value in base.items() if name in keys_for(play)} | given


def validate_rules(
    keys: Mapping[str, Any], base: Mapping[str, Any] | None = None, *, deck_given: bool = False
) -> Rules:
    """The rules that `keys` make when laid over `base`. Raises `RulesError` if they cannot work.

    With `deck_given`, the caller brings a puzzle's table, so none is searched for.
    """
    rules = Rules.from_keys(clean_keys(keys, base))
    if found := _faults_between_keys(rules):
        raise RulesError(found)
    if rules.play == "puzzle" and not deck_given and known_puzzle(rules) is None:
        raise RulesError({"sets": faults.no_such_puzzle(table=rules.table, sets=rules.sets)})
    return rules


def validate_recorded(keys: Mapping[str, Any]) -> Rules:
    """Check a record's rules only for what a replay relies on, not for making a good game."""
    rules = Rules.from_keys(clean_keys(keys))
    found = dict(_faults_of_match(rules)) or dict(_faults_of_sizes(replace(rules, time_limit=None)))
    found |= _faults_of_face_down(rules)
    if rules.chain >= rules.set_size:
        found |= _faults_of_chain(rules)
    if found:
        raise RulesError(found)
    return rules


def _faults_of_single_keys(keys: Mapping[str, object], play: object) -> Faults:
    for name, value in keys.items():
        key = KEYS.get(name)
        if key is None:
            yield name[:40], _no_such_key(name)
        elif play in PLAYS and play not in key.plays:
            yield name, faults.key_of_other_play(play=str(play), plays=key.plays)
        elif name == "set_size" and value in (0, 1, 2):
            yield name, faults.set_too_small()
        elif not (value is None and key.optional) and (fault := key.fault(value)):
            yield name, fault


def _no_such_key(name: str) -> str:
    close = get_close_matches(name[:40], [*KEYS, *PROPERTIES], n=1)
    if close and close[0] in PROPERTIES:
        return faults.key_outside_pack(meant=close[0])
    return faults.misspelt_key(meant=close[0]) if close else faults.no_such_key()


@lru_cache(maxsize=256)
def _faults_between_keys(rules: Rules) -> dict[str, str]:
    # Each stage relies on the ones before, and the later ones search.
    for stage in (
        _faults_of_match,
        _faults_of_pack,
        _faults_of_sizes,
        _faults_of_company,
        _faults_of_tables,
        _faults_of_face_down,
        _faults_of_chain,
        _faults_of_growth,
    ):
        if found := dict(stage(rules)):
            return found
    return {}


def _faults_of_match(rules: Rules) -> Faults:
    if rules.set_size not in (sizes := SET_SIZES[rules.match]):
        yield "set_size", faults.wrong_set_size(match=rules.match, sizes=sizes)
    if rules.purity != "any" and rules.match not in ("standard", "paired"):
        yield "purity", faults.no_purity_here()
    needed = _VALUES_NEEDED.get(rules.match, (1, 2, 3, 4))
    counts = dict(zip(PROPERTIES, map(len, rules.pack), strict=False))
    if unfit := {name: count for name, count in counts.items() if count not in needed}:
        yield "pack", faults.wrong_number_of_values(match=rules.match, needed=needed, found=unfit)
    if rules.pack_size > (whole := len(cards_of(rules.pack))):
        yield "pack_size", faults.pack_too_small(cards=whole)


def _faults_of_pack(rules: Rules) -> Faults:
    searchable = rules.pack_size <= rules.largest_table
    if not (has_set(rules, rules.cards) if searchable else count_sets(rules) != 0):
        yield "pack", faults.no_set_in_pack(purity=rules.purity, size=rules.set_size)


def _faults_of_sizes(rules: Rules) -> Faults:
    if rules.min_players > rules.max_players:
        yield "min_players", faults.fewest_above_most(most=rules.max_players)
    if rules.play == "memory":
        yield from _faults_of_memory(rules)
    elif rules.table < rules.set_size:
        yield "table", faults.table_below_set(table=rules.table, size=rules.set_size)
    elif rules.table > rules.pack_size:
        yield "table", faults.table_above_pack(table=rules.table, pack=rules.pack_size)
    elif rules.table > rules.largest_table:
        yield "table", faults.table_too_large(most=rules.largest_table)


def _faults_of_memory(rules: Rules) -> Faults:
    if rules.pack_size > (most := rules.largest_table):
        yield "pack_size", faults.memory_pack_too_large(most=most)
    # If everybody walks off, the clock alone plays these turns.
    if (rules.time_limit or 0) > _MOST_TIMED_TURNS * rules.turn_seconds:
        yield "time_limit", faults.too_many_turns(most=_MOST_TIMED_TURNS)


def _faults_of_company(rules: Rules) -> Faults:
    if rules.cooperative and rules.max_players == 1:
        yield "cooperative", faults.team_of_one()


def _faults_of_tables(rules: Rules) -> Faults:
    if rules.tables > 1 and rules.table == rules.pack_size:
        yield "tables", faults.tables_all_alike()


def _faults_of_face_down(rules: Rules) -> Faults:
    if not rules.face_down:
        return
    if rules.call_seconds:
        yield "call_seconds", faults.no_calls_face_down()
    if rules.chain:
        yield "chain", faults.no_chain_face_down()
    if rules.hints:
        yield "hints", faults.no_hints_face_down()
    if rules.shuffle:
        yield "shuffle", faults.no_shuffle_face_down()


def _faults_of_chain(rules: Rules) -> Faults:
    if rules.chain >= rules.set_size:
        yield "chain", faults.chain_too_long(size=rules.set_size)
    elif rules.chain and not trials.can_chain(rules):
        yield "chain", faults.chain_too_rare(chain=rules.chain)


def _faults_of_growth(rules: Rules) -> Faults:
    if rules.play == "race" and not trials.table_stays_small(rules):
        yield "chain" if rules.chain else "pack", faults.sets_too_rare(most=rules.largest_table)
