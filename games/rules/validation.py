"""The one validator for rulesets, house rules and given decks."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from games.rules.cards import Card, cards_of
from games.rules.keys import KEYS
from games.rules.matching import has_set
from games.rules.ruleset import Rules
from games.rules.words import counted, quoted


class RulesError(ValueError):
    """Rules that cannot work. `fields` gives the reason for each key at fault."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        super().__init__(" ".join(f"{name}: {reason}" for name, reason in fields.items()))
        self.fields = dict(fields)


def validate_rules(keys: Mapping[str, object]) -> Rules:
    if len(keys) > 2 * len(KEYS):
        raise RulesError({"rules": f"Has {len(keys)} keys, but only {len(KEYS)} exist."})
    if faults := dict(_faults_of_single_keys(keys)):
        raise RulesError(faults)
    rules = Rules.from_keys(keys)
    if faults := dict(_faults_between_keys(rules)):
        raise RulesError(faults)
    return rules


def _faults_of_single_keys(keys: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    for name, value in keys.items():
        key = KEYS.get(name)
        if key is None:
            close = get_close_matches(name[:40], KEYS, n=1)
            yield name[:40], "No such key." + (f" Did you mean {close[0]}?" if close else "")
        elif name == "set_size" and value in (1, 2):
            yield name, "Fewer than three cards always match, so a set needs at least three."
        elif not (value is None and key.optional) and (fault := key.fault(value)):
            yield name, fault


def _faults_between_keys(rules: Rules) -> Iterator[tuple[str, str]]:
    whole_pack = len(cards_of(rules.pack))
    if rules.pack_size > whole_pack:
        yield "pack_size", f"The pack has only {counted(whole_pack, 'card')}."
    elif not has_set(rules, rules.cards):
        yield "pack", f"These cards hold no set of {rules.set_size}."
    if rules.min_players > rules.max_players:
        yield "min_players", f"Is more than max_players, which is {rules.max_players}."
    if rules.table < rules.set_size:
        yield "table", f"A table of {rules.table} is smaller than a set of {rules.set_size}."
    elif rules.table > rules.pack_size:
        yield "table", f"A table of {rules.table} is larger than the pack of {rules.pack_size}."


def validate_deck(rules: Rules, first_cards: Sequence[Card]) -> None:
    """Check the cards that a caller wants dealt first."""
    unused = set(rules.cards)
    for card in first_cards:
        if card not in unused:
            fault = "is there twice" if card in rules.cards else "is not a card of this pack"
            raise RulesError({"deck": f"{quoted(card)} {fault}."})
        unused.remove(card)
