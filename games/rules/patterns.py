"""How each property runs across a group of cards. Reasons for verdicts are made from this."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from games.rules.cards import PROPERTIES, Card, Pack


class Pattern(StrEnum):
    UNIFORM = "uniform"
    DIVERSE = "diverse"
    PAIRED = "paired"
    BROKEN = "broken"


def patterns(cards: Sequence[Card]) -> dict[str, Pattern]:
    columns = zip(*cards, strict=True)
    return {name: _pattern(column) for name, column in zip(PROPERTIES, columns, strict=False)}


def _pattern(digits: Sequence[str]) -> Pattern:
    different = len(set(digits))
    if different == 1:
        return Pattern.UNIFORM
    if different == len(digits):
        return Pattern.DIVERSE
    return Pattern.PAIRED if list(Counter(digits).values()) == [2, 2] else Pattern.BROKEN


def differing(cards: Sequence[Card]) -> list[str]:
    return [name for name, pattern in patterns(cards).items() if pattern is not Pattern.UNIFORM]


def completing_cards(pack: Pack, cards: Sequence[Card]) -> list[Card]:
    """For each two of `cards` in turn, the card that makes a set with them.

    Every property of the pack must have one value or three.
    """
    return [
        "".join(
            a if a == b else values.replace(a, "").replace(b, "")
            for values, a, b in zip(pack, first, second, strict=True)
        )
        for first, second in zip(cards[::2], cards[1::2], strict=True)
    ]


def in_ultra_pairs(pack: Pack, cards: Sequence[Card]) -> tuple[Card, ...]:
    """Four cards, paired so that their completing cards are as alike as they can be."""
    a, b, c, d = cards
    orders = [(a, b, c, d), (a, c, b, d), (a, d, b, c)]
    return min(orders, key=lambda order: len(differing(completing_cards(pack, order))))
