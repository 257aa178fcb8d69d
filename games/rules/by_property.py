"""A verdict on some cards, one property at a time."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from games.rules.cards import PROPERTY_NAMES, Card, value_name
from games.rules.explain import property_label, tally
from games.rules.patterns import Pattern, completing_cards, differing, in_ultra_pairs, patterns
from games.rules.ruleset import Rules
from games.rules.words import listed, spelled

_WORDS: Final = {
    Pattern.UNIFORM: "all the same",
    Pattern.DIVERSE: "all different",
    Pattern.PAIRED: "two and two",
}


class Finding(NamedTuple):
    property: str
    fits: bool
    words: str


def by_property(rules: Rules, cards: Sequence[Card]) -> list[Finding]:
    """Where a set is made of pairs, it is the cards that complete them which must fit."""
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
    kind = "pure" if count == 1 else "impure"
    differ = "only one property differs" if count == 1 else f"{spelled(count)} properties differ"
    verdict = "" if kind == rules.purity else f", and only {rules.purity} sets count here"
    return [*findings, Finding("purity", not verdict, f"It is {kind}: {differ}{verdict}.")]


def pairs_of(rules: Rules, cards: Sequence[Card]) -> list[tuple[Card, Card, Card]]:
    """Where a set is made of pairs: each, and the card that completes it."""
    if rules.match not in ("ultra", "ghost"):
        return []
    paired = in_ultra_pairs(rules.pack, cards) if rules.match == "ultra" else cards
    return list(zip(paired[::2], paired[1::2], completing_cards(rules.pack, paired), strict=True))


def _in_words(
    rules: Rules, name: str, pattern: Pattern, cards: Sequence[Card], fitting: set[Pattern]
) -> str:
    label, at = property_label(name).capitalize(), PROPERTY_NAMES.index(name)
    values = list(dict.fromkeys(value_name(name, card[at]) for card in cards))
    if rules.match == "ultra":
        need = (
            f"both pairs need {values[0]}"
            if len(values) == 1
            else f"the pairs need {listed(values)}"
        )
        return f"{label}: {need}."
    whose = " of the cards that complete the pairs" if rules.match == "ghost" else ""
    if pattern in fitting:
        return f"{label}{whose}: {_WORDS[pattern]} ({listed(values)})."
    return f"{label}{whose}: {tally(name, cards)}, which does not fit."
