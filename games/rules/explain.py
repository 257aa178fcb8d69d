"""Chooses the sentence that names a card, or that says why some cards are a set or not."""

from collections.abc import Sequence

from games.rules.cards import PROPERTY_NAMES, Card, value_name, values_of
from games.rules.patterns import Pattern, completing_cards, differing, in_ultra_pairs, patterns
from games.rules.ruleset import Rules
from games.sentences import cards as names
from games.sentences import verdicts
from games.sentences.sentence import Sentence


def property_label(name: str) -> str:
    return names.property_name(name) if name in PROPERTY_NAMES else name


def card_name(card: Card) -> Sentence:
    """Such as "two shaded red squiggles"."""
    return names.card(**values_of(card))


def why_not_a_set(rules: Rules, cards: Sequence[Card]) -> tuple[str, Sentence]:
    """The verdict's code, and a reason such as "Shape: two diamonds and one oval."."""
    if rules.match == "ultra":
        first, last = map(values_of, completing_cards(rules.pack, cards))
        return "not_a_set", verdicts.no_pairing(first=first, last=last)
    if rules.match == "ghost":
        faults = faults_of(rules, completing_cards(rules.pack, cards))
        return "not_a_set", verdicts.missing_cards_no_set(faults=faults)
    if not (faults := faults_of(rules, cards)):
        reason = verdicts.not_pure if rules.purity == "pure" else verdicts.not_impure
        return "wrong_purity", reason(properties=differing(cards))
    if rules.match == "paired":
        return "not_a_set", verdicts.broken_pair(faults=faults)
    if len(cards) == 4 and Pattern.PAIRED in patterns(cards).values():
        return "not_a_set", verdicts.pairs_do_not_count(faults=faults)
    return "not_a_set", verdicts.not_a_set(faults=faults)


def why_a_miss(rules: Rules, cards: Sequence[Card]) -> tuple[str, Sentence]:
    """As `why_not_a_set`, but naming only properties, and none of the cards' values."""
    if rules.match in ("ultra", "ghost"):
        return "not_a_set", verdicts.miss()
    if faults := faults_of(rules, cards):
        return "not_a_set", verdicts.miss_in(properties=list(faults))
    return why_not_a_set(rules, cards)


def why_a_set(rules: Rules, cards: Sequence[Card]) -> Sentence:
    if rules.match == "ultra":
        card, _ = completing_cards(rules.pack, in_ultra_pairs(rules.pack, cards))
        return verdicts.same_missing_card(missing=values_of(card))
    if rules.match == "ghost":
        missing = [values_of(card) for card in completing_cards(rules.pack, cards)]
        return verdicts.missing_cards_fit(missing=missing)
    found, varied = patterns(cards), rules.varied_properties
    same, different, paired = (
        [name for name in varied if found[name] is wanted]
        for wanted in (Pattern.UNIFORM, Pattern.DIVERSE, Pattern.PAIRED)
    )
    return verdicts.a_set(same=same, different=different, paired=paired)


def tally(name: str, cards: Sequence[Card]) -> Sentence:
    """Such as "two diamonds and one oval"."""
    return names.tally(values=values_in(name, cards))


def values_in(name: str, cards: Sequence[Card]) -> list[str]:
    """Every card's value of one property, in the pack's order."""
    position = PROPERTY_NAMES.index(name)
    return [value_name(name, digit) for digit in sorted(card[position] for card in cards)]


def faults_of(rules: Rules, cards: Sequence[Card]) -> dict[str, list[str]]:
    """The properties that keep these cards from being a set, each with the cards' values."""
    bad = [Pattern.BROKEN] if rules.match == "paired" else [Pattern.BROKEN, Pattern.PAIRED]
    found = patterns(cards)
    return {name: values_in(name, cards) for name in found if found[name] in bad}
