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
from games.rules.explain import property_label
from games.rules.figures import count_sets
from games.rules.keys import KEYS, PLAYS, keys_for
from games.rules.matching import has_set
from games.rules.ruleset import SET_SIZES, Rules
from games.rules.spelling import respell
from games.rules.words import counted, either, listed

Faults: TypeAlias = Iterator[tuple[str, str]]

_VALUES_NEEDED: Final = {"paired": (1, 2, 4), "ultra": (1, 3), "ghost": (1, 3)}
_MOST_TIMED_TURNS: Final = 2000


def clean_keys(keys: Mapping[str, Any], base: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """`keys` laid over `base`, each one checked and in its one spelling. Raises `RulesError`."""
    if len(keys) > 2 * len(KEYS):
        raise RulesError({"rules": f"Has {len(keys)} keys, but only {len(KEYS)} exist."})
    given, base = respell(keys), base or {}
    play = given.get("play", base.get("play", "race"))
    if faults := dict(_faults_of_single_keys(given, play)):
        raise RulesError(faults)
    return {name: value for name, value in base.items() if name in keys_for(play)} | given


def validate_rules(
    keys: Mapping[str, Any], base: Mapping[str, Any] | None = None, *, deck_given: bool = False
) -> Rules:
    """With `deck_given`, a puzzle need not be one that a search can find."""
    rules = Rules.from_keys(clean_keys(keys, base))
    if faults := _faults_between_keys(rules):
        raise RulesError(faults)
    if rules.play == "puzzle" and not deck_given and known_puzzle(rules) is None:
        reason = f"No table of {rules.table} cards with exactly {counted(rules.sets, 'set')}"
        raise RulesError({"sets": f"{reason} was found. Change the sets or the table."})
    return rules


def validate_recorded(keys: Mapping[str, Any]) -> Rules:
    """Only what a replay relies on. Whether such a game is worth playing no longer matters."""
    rules = Rules.from_keys(clean_keys(keys))
    faults = dict(_faults_of_match(rules)) or dict(
        _faults_of_sizes(replace(rules, time_limit=None))
    )
    if rules.chain >= rules.set_size:
        faults |= _faults_of_chain(rules)
    if faults:
        raise RulesError(faults)
    return rules


def _faults_of_single_keys(keys: Mapping[str, object], play: object) -> Faults:
    for name, value in keys.items():
        key = KEYS.get(name)
        if key is None:
            yield name[:40], f"No such key.{_suggestion(name)}"
        elif play in PLAYS and play not in key.plays:
            yield name, f"Has no meaning when play is {play}. It is for {either(key.plays)}."
        elif name == "set_size" and value in (0, 1, 2):
            yield name, "Fewer than three cards always match, so a set needs at least three."
        elif not (value is None and key.optional) and (fault := key.fault(value)):
            yield name, fault


def _suggestion(name: str) -> str:
    close = get_close_matches(name[:40], [*KEYS, *PROPERTIES], n=1)
    if close and close[0] in PROPERTIES:
        return f" Did you mean {close[0]}, inside pack?"
    return f" Did you mean {close[0]}?" if close else ""


@lru_cache(maxsize=256)
def _faults_between_keys(rules: Rules) -> dict[str, str]:
    # Each stage relies on the ones before, and the later ones search.
    for stage in (
        _faults_of_match,
        _faults_of_pack,
        _faults_of_sizes,
        _faults_of_chain,
        _faults_of_growth,
    ):
        if faults := dict(stage(rules)):
            return faults
    return {}


def _faults_of_match(rules: Rules) -> Faults:
    if rules.set_size not in (sizes := SET_SIZES[rules.match]):
        yield "set_size", f"With {rules.match} matching, a set has {_either(sizes)} cards."
    if rules.purity != "any" and rules.match not in ("standard", "paired"):
        yield "purity", "Only standard and paired sets can be pure or impure."
    needed = _VALUES_NEEDED.get(rules.match, (1, 2, 3, 4))
    if unfit := [
        f"{property_label(name)} has {len(digits)}"
        for name, digits in zip(PROPERTIES, rules.pack, strict=False)
        if len(digits) not in needed
    ]:
        rule = f"With {rules.match} matching, each property needs {_either(needed)} values"
        yield "pack", f"{rule}, but {listed(unfit)}."
    if rules.pack_size > (whole := len(cards_of(rules.pack))):
        yield "pack_size", f"The pack has only {counted(whole, 'card')}."


def _faults_of_pack(rules: Rules) -> Faults:
    searchable = rules.pack_size <= rules.largest_table
    if not (has_set(rules, rules.cards) if searchable else count_sets(rules) != 0):
        kind = "" if rules.purity == "any" else f"{rules.purity} "
        yield "pack", f"These cards hold no {kind}set of {rules.set_size}. Give them more values."


def _faults_of_sizes(rules: Rules) -> Faults:
    if rules.min_players > rules.max_players:
        yield "min_players", f"The fewest players is more than the most, {rules.max_players}."
    if rules.play == "memory":
        yield from _faults_of_memory(rules)
    elif rules.table < rules.set_size:
        yield "table", f"A table of {rules.table} is smaller than a set of {rules.set_size}."
    elif rules.table > rules.pack_size:
        yield "table", f"A table of {rules.table} is larger than the pack of {rules.pack_size}."
    elif rules.table > rules.largest_table:
        yield "table", f"With these rules, a table has {rules.largest_table} cards at most."


def _faults_of_memory(rules: Rules) -> Faults:
    if rules.pack_size > (most := rules.largest_table):
        yield "pack_size", f"The whole pack lies on the table, so it has {most} cards at most."
    # If everybody walks off, the clock alone plays these turns.
    if (rules.time_limit or 0) > _MOST_TIMED_TURNS * rules.turn_seconds:
        yield "time_limit", f"Is longer than {_MOST_TIMED_TURNS:,} turns."


def _faults_of_chain(rules: Rules) -> Faults:
    if rules.chain >= rules.set_size:
        yield "chain", f"A set of {rules.set_size} can reuse {rules.set_size - 1} cards at most."
    elif rules.chain and not trials.can_chain(rules):
        yield "chain", f"Hardly any set shares exactly {counted(rules.chain, 'card')} with another."


def _faults_of_growth(rules: Rules) -> Faults:
    if rules.play == "race" and not trials.table_stays_small(rules):
        reason = f"Sets are so rare that the table could outgrow {rules.largest_table} cards."
        yield "chain" if rules.chain else "pack", reason


def _either(numbers: tuple[int, ...]) -> str:
    return either([str(number) for number in numbers])
