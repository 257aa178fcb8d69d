"""Kinds of set. A kind has a digit for each property: 0 if the cards agree in it, 1 if not.

Where a property may also be two and two, that is 2.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import Final

from django.utils.translation import gettext as _

from games.rules.cards import PROPERTY_NAMES, Card
from games.rules.matching import is_set
from games.rules.patterns import in_ultra_pairs
from games.rules.ruleset import Rules
from games.sentences.cards import property_list

CLASSIC: Final = Rules()
SAME: Final = "0"
DIFFERENT: Final = "1"
PAIRED: Final = "2"


def kind_of(cards: Sequence[Card], match: str = "standard") -> str:
    values = (len(set(column)) for column in zip(*cards, strict=True))
    return "".join(
        SAME if count == 1 else PAIRED if (count, match) == (2, "paired") else DIFFERENT
        for count in values
    )


@lru_cache(maxsize=64)
def kinds_of(rules: Rules) -> tuple[str, ...]:
    """Every kind that the whole pack has, the most alike first."""
    to_differ = 3 if rules.match == "ultra" else rules.set_size
    digits = [
        SAME
        + DIFFERENT * (len(values) >= to_differ)
        + PAIRED * (rules.match == "paired" and len(values) > 1)
        for values in rules.pack
    ]

    def has_enough_cards(kind: str) -> bool:
        """One property alone gives two cards if it is paired, and three in ultra."""
        varied = kind.replace(SAME, "")
        return len(varied) > 1 or (varied == DIFFERENT and rules.match != "ultra")

    kinds = filter(has_enough_cards, map("".join, product(*digits)))
    return tuple(sorted(kinds, key=lambda kind: -kind.count(SAME)))


KINDS: Final = kinds_of(CLASSIC)


def kind_name(kind: str, rules: Rules = CLASSIC) -> str:
    digits = dict(zip(PROPERTY_NAMES, kind, strict=False))
    same, different, paired = (
        [name for name in rules.varied_properties if digits[name] == wanted]
        for wanted in (SAME, DIFFERENT, PAIRED)
    )
    if paired and different:
        # Translators: A kind of set of four cards. Each placeholder is such as "colour and shape".
        text = _("Two and two in %(paired)s, all different in %(different)s")
        return text % {"paired": property_list(paired), "different": property_list(different)}
    if paired:
        # Translators: A kind of set of four cards, such as "Two and two in colour and shape".
        return _("Two and two in %(properties)s") % {"properties": property_list(paired)}
    if not same:
        # Translators: A kind of set: no property is the same on all of its cards.
        return _("Nothing in common") if rules.match == "ultra" else _("All different")
    if len(different) <= max(2, len(same)):
        # Translators: A kind of set, such as "Different only in colour and shape".
        return _("Different only in %(properties)s") % {"properties": property_list(different)}
    # Translators: A kind of set, such as "The same only in colour".
    return _("The same only in %(properties)s") % {"properties": property_list(same)}


def set_of(kind: str, rules: Rules, generator: Random) -> list[Card]:
    """A random set of this kind, which must be one of `kinds_of(rules)`."""
    size = rules.set_size

    def column(digit: str, values: str) -> list[str]:
        if rules.match == "ultra" and digit == DIFFERENT:
            return generator.choices(values, k=size)
        count = {SAME: 1, PAIRED: 2, DIFFERENT: size}[digit]
        return generator.sample(generator.sample(values, count) * (size // count), size)

    while True:
        cards = ["".join(each) for each in zip(*map(column, kind, rules.pack), strict=True)]
        if is_set(rules, cards) and kind_of(cards, rules.match) == kind:
            return cards


def example_of(kind: str, rules: Rules = CLASSIC) -> list[Card]:
    cards = sorted(set_of(kind, rules, Random(kind)))  # noqa: S311 (no secret)
    return list(in_ultra_pairs(rules.pack, cards)) if rules.match == "ultra" else cards
