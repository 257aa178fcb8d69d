"""Cards and verdicts in plain words."""

from collections import Counter
from collections.abc import Sequence

from games.rules.cards import PROPERTIES, PROPERTY_NAMES, Card, value_name
from games.rules.patterns import Pattern, completing_cards, differing, in_ultra_pairs, patterns
from games.rules.ruleset import Rules
from games.rules.words import listed, spelled


def property_label(name: str) -> str:
    return "colour" if name == "color" else name


def card_name(card: Card) -> str:
    """Such as "two shaded red squiggles"."""
    color, shape, shading, number, *lying = map(value_name, PROPERTIES, card)
    return " ".join([number, shading, color, *lying, shape + ("" if number == "one" else "s")])


def why_not_a_set(rules: Rules, cards: Sequence[Card]) -> tuple[str, str]:
    """A code, and a reason such as "Shape: two diamonds and one oval."."""
    if rules.match == "ultra":
        one, other = map(card_name, completing_cards(rules.pack, cards))
        return "not_a_set", f"No pairing works. The first two need {one}; the last two, {other}."
    if rules.match == "ghost":
        faults = _faults(rules, completing_cards(rules.pack, cards))
        return "not_a_set", f"However they pair up, the three missing cards are no set. {faults}"
    if faults := _faults(rules, cards):
        return "not_a_set", faults
    names = listed([property_label(name) for name in differing(cards)])
    if rules.purity == "pure":
        return "wrong_purity", f"A set, but not a pure one: it differs in {names}."
    return "wrong_purity", f"A set, but a pure one: it differs only in {names}."


def why_a_miss(rules: Rules, cards: Sequence[Card]) -> tuple[str, str]:
    """As `why_not_a_set`, but naming only properties, and none of the cards' values."""
    code, reason = why_not_a_set(rules, cards)
    if code == "wrong_purity":
        return code, reason
    if rules.match in ("ultra", "ghost"):
        return code, "Not a set."
    return code, f"Not a set: it fails in {listed([*map(property_label, _faulty(rules, cards))])}."


def why_a_set(rules: Rules, cards: Sequence[Card]) -> str:
    if rules.match == "ultra":
        card, _ = completing_cards(rules.pack, in_ultra_pairs(rules.pack, cards))
        return f"The same card completes both pairs: {card_name(card)}."
    if rules.match == "ghost":
        ghosts = "; ".join(map(card_name, completing_cards(rules.pack, cards)))
        return f"The cards that complete the three pairs fit together: {ghosts}."
    words = {
        Pattern.UNIFORM: "All the same",
        Pattern.DIVERSE: "All different",
        Pattern.PAIRED: "Two and two",
    }
    varied = rules.varied_properties
    found = {name: pattern for name, pattern in patterns(cards).items() if name in varied}
    return " ".join(
        f"{label} in {listed(names)}."
        for wanted, label in words.items()
        if (names := [property_label(name) for name in found if found[name] is wanted])
    )


def _faulty(rules: Rules, cards: Sequence[Card]) -> list[str]:
    bad = [Pattern.BROKEN] if rules.match == "paired" else [Pattern.BROKEN, Pattern.PAIRED]
    return [name for name, pattern in patterns(cards).items() if pattern in bad]


def _faults(rules: Rules, cards: Sequence[Card]) -> str:
    faults = _faulty(rules, cards)
    if rules.match == "paired":
        note = " That is a broken pair."
    else:
        note = " Pairs do not count here." if Pattern.PAIRED in patterns(cards).values() else ""
    tallies = [f"{property_label(name).capitalize()}: {tally(name, cards)}." for name in faults]
    return " ".join(tallies) + note if faults else ""


def tally(name: str, cards: Sequence[Card]) -> str:
    position = PROPERTY_NAMES.index(name)
    if name == "number":
        return listed(sorted(str(int(card[position]) + 1) for card in cards))
    counts = Counter(sorted(card[position] for card in cards))
    return listed([_group(name, value_name(name, digit), n) for digit, n in counts.most_common()])


def _group(name: str, value: str, count: int) -> str:
    return f"{spelled(count)} {value}{'s' if name == 'shape' and count > 1 else ''}"
