"""Cards and packs. A card is its code: one digit for each property, in `PROPERTIES` order."""

from functools import lru_cache
from itertools import product
from typing import Final, TypeAlias

Card: TypeAlias = str

# For each property in order, the digits that occur. Packs without orientation have four entries.
Pack: TypeAlias = tuple[str, ...]

# In a view, a card that the viewer may not see.
FACE_DOWN: Final = "?"

PROPERTIES: Final[dict[str, tuple[str, ...]]] = {
    "color": ("red", "green", "purple", "brown"),
    "shape": ("oval", "diamond", "squiggle", "bowtie"),
    "shading": ("solid", "shaded", "open", "checkered"),
    "number": ("one", "two", "three", "four"),
    "orientation": ("vertical", "horizontal", "diagonal"),
}
PROPERTY_NAMES: Final = tuple(PROPERTIES)
CLASSIC_PACK: Final[Pack] = ("012",) * 4


@lru_cache(maxsize=256)
def cards_of(pack: Pack) -> tuple[Card, ...]:
    """Every card of a pack, in code order."""
    return tuple(map("".join, product(*pack)))


def value_name(name: str, digit: str) -> str:
    return PROPERTIES[name][int(digit)]


def values_of(card: Card) -> dict[str, str]:
    return {name: value_name(name, digit) for name, digit in zip(PROPERTIES, card, strict=False)}


def pack_to_names(pack: Pack) -> dict[str, list[str]]:
    return {
        name: [value_name(name, digit) for digit in digits]
        for name, digits in zip(PROPERTIES, pack, strict=False)
    }


def pack_from_names(names: dict[str, list[str]]) -> Pack:
    """The pack with these values. A property left out is as in the classic pack."""
    pack = dict(zip(PROPERTIES, CLASSIC_PACK, strict=False))
    for name, values in names.items():
        pack[name] = "".join(sorted({str(PROPERTIES[name].index(value)) for value in values}))
    return tuple(pack.values())
