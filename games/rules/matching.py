"""What a set is, and how to find the sets among some cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum

from games.rules.cards import PROPERTIES, Card
from games.rules.ruleset import Rules


class Pattern(StrEnum):
    """How one property runs across a group of cards."""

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


def faults(cards: Sequence[Card]) -> list[str]:
    """The properties that keep these cards from being a set."""
    allowed = (Pattern.UNIFORM, Pattern.DIVERSE)
    return [name for name, pattern in patterns(cards).items() if pattern not in allowed]


def is_set(rules: Rules, cards: Sequence[Card]) -> bool:
    return len(set(cards)) == len(cards) == rules.set_size and not faults(cards)


def has_set(rules: Rules, cards: Sequence[Card]) -> bool:
    return next(find_sets(rules, cards), None) is not None


def find_sets(rules: Rules, cards: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
    """Every set among `cards`, once each and lazily.

    Two cards settle, for each property, whether it must be uniform or diverse. Positions are bits,
    so narrowing the candidates by a property is one AND, whatever the pack.
    """
    holders: dict[tuple[int, str], int] = {}
    for position, card in enumerate(cards):
        for value in enumerate(card):
            holders[value] = holders.get(value, 0) | 1 << position
    # For each card and property: the positions of the cards that agree with it there.
    agreeing = [[holders[value] for value in enumerate(card)] for card in cards]

    def fitting(first: int, second: int) -> int:
        """The positions before `second` that fit with both cards."""
        candidates = (1 << second) - 1
        for one, other in zip(agreeing[first], agreeing[second], strict=True):
            candidates &= one if one == other else ~(one | other)
        return candidates

    for first in range(len(cards)):
        for second in range(first):
            candidates = fitting(first, second)
            for third in _positions(candidates):
                if rules.set_size == 3:
                    yield cards[third], cards[second], cards[first]
                    continue
                for fourth in _positions(candidates & fitting(first, third)):
                    yield cards[fourth], cards[third], cards[second], cards[first]


def _positions(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
