"""A verdict on some cards, one property at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.rules.cards import PROPERTY_NAMES, Card, value_name
from games.rules.explain import values_in
from games.rules.patterns import Pattern, completing_cards, differing, in_ultra_pairs, patterns
from games.rules.ruleset import Rules
from games.sentences import verdicts
from games.sentences.parts import text_fields
from games.sentences.sentence import Sentence


class Finding(NamedTuple):
    property: str
    fits: bool
    words: str

    def shown(self) -> dict[str, Any]:
        """As JSON, in the reader's language."""
        return self._asdict() | text_fields(self.words, "words")


def by_property(rules: Rules, cards: Sequence[Card]) -> list[Finding]:
    """A finding for each property. In ultra and ghost they are about the pairs' missing cards."""
    fitting, count = {Pattern.UNIFORM, Pattern.DIVERSE}, len(differing(cards))
    if rules.match == "paired":
        fitting.add(Pattern.PAIRED)
    elif rules.match == "ultra":
        cards, fitting = (
            completing_cards(rules.pack, in_ultra_pairs(rules.pack, cards)),
            {Pattern.UNIFORM},
        )
    elif rules.match == "ghost":
        cards = completing_cards(rules.pack, cards)
    found = patterns(cards)
    findings = [
        Finding(name, found[name] in fitting, _in_words(rules, name, found[name], cards, fitting))
        for name in rules.varied_properties
    ]
    if rules.purity == "any" or not all(each.fits for each in findings):
        return findings
    counts = (count == 1) == (rules.purity == "pure")
    words = verdicts.purity_found(differing=count, counts=counts)
    return [*findings, Finding("purity", counts, words)]


def pairs_of(rules: Rules, cards: Sequence[Card]) -> list[tuple[Card, Card, Card]]:
    """In ultra and ghost, each pair followed by the card that completes it. Otherwise empty."""
    if rules.match not in ("ultra", "ghost"):
        return []
    paired = in_ultra_pairs(rules.pack, cards) if rules.match == "ultra" else cards
    return list(zip(paired[::2], paired[1::2], completing_cards(rules.pack, paired), strict=True))


def _in_words(
    rules: Rules, name: str, pattern: Pattern, cards: Sequence[Card], fitting: set[Pattern]
) -> Sentence:
    at, is_ghost = PROPERTY_NAMES.index(name), rules.match == "ghost"
    values = list(dict.fromkeys(value_name(name, card[at]) for card in cards))
    if rules.match == "ultra":
        return verdicts.pairs_need(name=name, values=values)
    if pattern in fitting:
        fits = verdicts.missing_property_fits if is_ghost else verdicts.property_fits
        return fits(name=name, pattern=pattern.value, values=values)
    fails = verdicts.missing_property_fails if is_ghost else verdicts.property_fails
    return fails(name=name, values=values_in(name, cards))
