"""What a set is. Each `match` answers one question: which cards would complete this group?

Judging, searching, chains, puzzles and figures are all built on that answer. For speed, a card is
an integer of the matcher's own choosing, and many cards are the bits of one integer.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final

from games.rules.cards import Card, Pack, cards_of
from games.rules.ruleset import Rules

# Each property has this many bits of a card's integer: room to add up five cards, twice.
_FIELD: Final = 5
_FIELD_MASK: Final = (1 << _FIELD) - 1
_REMEMBERED: Final = 8192


class Matcher:
    def __init__(self, pack: Pack, pack_size: int, purity: str) -> None:
        self.pack = pack
        self.purity = purity
        self.cards = cards_of(pack)[:pack_size]
        self.bit = {card: 1 << index for index, card in enumerate(self.cards)}
        self.code = {card: self._encode(card) for card in self.cards}

    def completions(self, group: Sequence[int]) -> int:
        """The cards that make a set with the codes in `group`, which is one card short of one."""
        raise NotImplementedError

    def cards_in(self, bits: int) -> Iterator[Card]:
        while bits:
            lowest = bits & -bits
            yield self.cards[lowest.bit_length() - 1]
            bits ^= lowest

    def _encode(self, card: Card) -> int:
        return sum(self._value(at, digit) << at * _FIELD for at, digit in enumerate(card))

    def _value(self, at: int, digit: str) -> int:
        return self.pack[at].index(digit)

    def _fields(self, code: int) -> list[int]:
        return [code >> at * _FIELD & _FIELD_MASK for at in range(len(self.pack))]

    def _allows(self, differing: int) -> bool:
        return self.purity == "any" or (differing == 1) == (self.purity == "pure")


class Standard(Matcher):
    """Every property uniform or diverse. A value is one bit, so OR gives the values seen."""

    def __init__(self, pack: Pack, pack_size: int, purity: str) -> None:
        super().__init__(pack, pack_size, purity)
        self._fitting = lru_cache(_REMEMBERED)(self._find_fitting)
        # By property, then by any choice of its values: the cards that have one of those.
        self._having = [
            [
                sum(bit for card, bit in self.bit.items() if self._value(at, card[at]) & values)
                for values in range(16)
            ]
            for at in range(len(pack))
        ]

    def completions(self, group: Sequence[int]) -> int:
        if len(group) == 2:
            return self._fitting(group[0] | group[1])
        a, b, c = group
        is_two_and_one = a & b | a & c | b & c != a & b & c
        return 0 if is_two_and_one else self._fitting(a | b | c)

    def _value(self, at: int, digit: str) -> int:
        return 1 << int(digit)

    def _find_fitting(self, seen: int) -> int:
        fitting, differing = -1, 0
        for having, values in zip(self._having, self._fields(seen), strict=True):
            is_uniform = values.bit_count() == 1
            fitting &= having[values if is_uniform else 15 ^ values]
            differing += not is_uniform
        return fitting if self._allows(differing) else 0


class Paired(Matcher):
    """Four values are uniform, diverse or paired exactly when their XOR is zero."""

    def __init__(self, pack: Pack, pack_size: int, purity: str) -> None:
        super().__init__(pack, pack_size, purity)
        self._bit_of_code = {code: self.bit[card] for card, code in self.code.items()}

    def completions(self, group: Sequence[int]) -> int:
        a, b, c = group
        if self.purity != "any" and not self._allows(sum(map(bool, self._fields(a ^ b | a ^ c)))):
            return 0
        return self._bit_of_code.get(a ^ b ^ c, 0)


class _Ternary(Matcher):
    """With three values, a card completes a pair when the three add up to zero, modulo three."""

    def __init__(self, pack: Pack, pack_size: int, purity: str) -> None:
        super().__init__(pack, pack_size, purity)
        self._bit_of_code = {code: self.bit[card] for card, code in self.code.items()}
        self._card_equal_to = lru_cache(_REMEMBERED)(self._reduce)

    def _reduce(self, total: int) -> int:
        code = sum(field % 3 << at * _FIELD for at, field in enumerate(self._fields(total)))
        return self._bit_of_code.get(code, 0)


class Ultra(_Ternary):
    """Two pairs with the same completion, and so the same sum."""

    def completions(self, group: Sequence[int]) -> int:
        a, b, c = group
        # The fourth is a + b - c if it pairs with c, and -c is 2c.
        total, equal_to = a + b + c, self._card_equal_to
        return equal_to(total + a) | equal_to(total + b) | equal_to(total + c)


class Ghost(_Ternary):
    """Three pairs whose completions add up to zero, as all six cards then do however they pair."""

    def completions(self, group: Sequence[int]) -> int:
        return self._card_equal_to(2 * sum(group))


_MATCHERS: Final[dict[str, type[Matcher]]] = {
    "standard": Standard,
    "paired": Paired,
    "ultra": Ultra,
    "ghost": Ghost,
}


def matcher_for(rules: Rules) -> Matcher:
    return _matcher(rules.match, rules.pack, rules.pack_size, rules.purity)


@lru_cache(maxsize=48)
def _matcher(match: str, pack: Pack, pack_size: int, purity: str) -> Matcher:
    return _MATCHERS[match](pack, pack_size, purity)
