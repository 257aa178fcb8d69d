"""A verdict on some cards, one property at a time."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from games.rules.cards import PROPERTY_NAMES, Card, value_name
from games.rules.explain import property_label, tally
from games.rules.patterns import Pattern, completing_cards, in_ultra_pairs, patterns
from games.rules.ruleset import Rules
from games.rules.words import listed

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
    fitting = {Pattern.UNIFORM, Pattern.DIVERSE}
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
    return [
        Finding(name, found[name] in fitting, _in_words(rules, name, found[name], cards, fitting))
        for name in rules.varied_properties
    ]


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
