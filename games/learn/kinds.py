"""The kinds of set in the classic pack. A kind has a 1 for each property that differs."""

from collections.abc import Sequence
from itertools import product
from typing import Final

from games.rules.cards import PROPERTY_NAMES, Card
from games.rules.explain import property_label
from games.rules.words import listed

KINDS: Final = tuple(sorted(map("".join, product("01", repeat=4)), key=lambda k: k.count("1")))[1:]


def kind_of(cards: Sequence[Card]) -> str:
    return "".join("01"[len(set(column)) > 1] for column in zip(*cards, strict=True))


def kind_name(kind: str) -> str:
    if kind == "1111":
        return "All different"
    differs = kind.count("1") < 3
    names = [
        property_label(name)
        for name, flag in zip(PROPERTY_NAMES, kind, strict=False)
        if (flag == "1") == differs
    ]
    return f"{'Different' if differs else 'The same'} only in {listed(names)}"


def example_of(kind: str) -> list[Card]:
    steps = list(zip(kind, (2, 0, 0, 1), strict=True))
    return [
        "".join(str(value if flag == "1" else plain) for flag, plain in steps) for value in range(3)
    ]
