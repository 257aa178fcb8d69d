"""The kinds of set in the classic pack. A kind has a 1 for each property that differs."""

from collections.abc import Sequence
from itertools import product
from typing import Final

from django.utils.translation import gettext as _

from games.rules.cards import PROPERTY_NAMES, Card
from games.sentences.cards import property_list

KINDS: Final = tuple(sorted(map("".join, product("01", repeat=4)), key=lambda k: k.count("1")))[1:]


def kind_of(cards: Sequence[Card]) -> str:
    return "".join("01"[len(set(column)) > 1] for column in zip(*cards, strict=True))


def kind_name(kind: str) -> str:
    if kind == "1111":
        # Translators: A kind of set: its cards differ in every property.
        return _("All different")
    differs = kind.count("1") < 3
    names = [
        name for name, flag in zip(PROPERTY_NAMES, kind, strict=False) if (flag == "1") == differs
    ]
    if differs:
        # Translators: A kind of set, such as "Different only in colour and shape".
        text = _("Different only in %(properties)s")
    else:
        # Translators: A kind of set, such as "The same only in colour".
        text = _("The same only in %(properties)s")
    return text % {"properties": property_list(names)}


def example_of(kind: str) -> list[Card]:
    steps = list(zip(kind, (2, 0, 0, 1), strict=True))
    return [
        "".join(str(value if flag == "1" else plain) for flag, plain in steps) for value in range(3)
    ]
