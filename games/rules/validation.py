"""The one validator, for seeds, house rules, the designer, the API and the admin."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import lru_cache
from random import Random
from typing import Any, Final, TypeAlias

from games.rules.cards import PROPERTIES, cards_of
from games.rules.dealing import known_puzzle
from games.rules.errors import RulesError
from games.rules.explain import property_label
from games.rules.figures import count_sets
from games.rules.keys import KEYS, PLAYS, keys_for
from games.rules.matching import find_sets, has_set
from games.rules.ruleset import SET_SIZES, Rules
from games.rules.spelling import respell
from games.rules.words import counted, either

Faults: TypeAlias = Iterator[tuple[str, str]]

_VALUES_NEEDED: Final = {"paired": (1, 2, 4), "ultra": (1, 3), "ghost": (1, 3)}
_TRIAL_DEALS: Final = 6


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
    for stage in (_faults_of_match, _faults_of_pack, _faults_of_sizes, _faults_of_chain):
        if faults := dict(stage(rules)):
            return faults
    return {}


def _faults_of_match(rules: Rules) -> Faults:
    if rules.set_size not in (sizes := SET_SIZES[rules.match]):
        yield "set_size", f"With {rules.match} matching, a set has {_either(sizes)} cards."
    if rules.purity != "any" and rules.match not in ("standard", "paired"):
        yield "purity", "Only standard and paired sets can be pure or impure."
    needed = _VALUES_NEEDED.get(rules.match, (1, 2, 3, 4))
    for name, digits in zip(PROPERTIES, rules.pack, strict=False):
        if len(digits) not in needed:
            rule = f"With {rules.match} matching, each property needs {_either(needed)} values"
            yield "pack", f"{rule}, but {property_label(name)} has {len(digits)}."
            break
    if rules.pack_size > (whole := len(cards_of(rules.pack))):
        yield "pack_size", f"The pack has only {counted(whole, 'card')}."


def _faults_of_pack(rules: Rules) -> Faults:
    most = rules.largest_table
    if count_sets(rules) == 0:
        kind = "" if rules.purity == "any" else f"{rules.purity} "
        yield "pack", f"These cards hold no {kind}set of {rules.set_size}."
    elif rules.play == "race" and rules.pack_size > most:
        generator = Random(0)  # noqa: S311
        # Well short of the limit, so that real games next to never reach it.
        deals = (generator.sample(rules.cards, most * 3 // 4) for _ in range(_TRIAL_DEALS))
        if not all(has_set(rules, cards) for cards in deals):
            yield (
                "pack",
                f"Sets are so rare in this pack that the table could outgrow {most} cards.",
            )


def _faults_of_sizes(rules: Rules) -> Faults:
    if rules.min_players > rules.max_players:
        yield "min_players", f"Is more than max_players, which is {rules.max_players}."
    if rules.table < rules.set_size:
        yield "table", f"A table of {rules.table} is smaller than a set of {rules.set_size}."
    elif rules.table > rules.pack_size:
        yield "table", f"A table of {rules.table} is larger than the pack of {rules.pack_size}."
    elif rules.table > rules.largest_table:
        yield "table", f"With these rules, a table has {rules.largest_table} cards at most."


def _faults_of_chain(rules: Rules) -> Faults:
    if rules.chain >= rules.set_size:
        yield "chain", f"A set of {rules.set_size} can reuse {rules.set_size - 1} cards at most."
    elif rules.chain and not _can_chain(rules):
        yield "chain", f"Hardly any set shares exactly {counted(rules.chain, 'card')} with another."


def _can_chain(rules: Rules) -> bool:
    generator = Random(0)  # noqa: S311
    for _ in range(_TRIAL_DEALS):
        table = generator.sample(rules.cards, min(rules.pack_size, rules.largest_table))
        first = next(find_sets(rules, table), ())
        if first and has_set(rules, [card for card in table if card not in first], first):
            return True
    return False


def _either(numbers: tuple[int, ...]) -> str:
    return either([str(number) for number in numbers])
