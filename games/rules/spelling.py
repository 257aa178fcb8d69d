"""Brings keys and values, as people type them, to their one spelling.

What is not recognised stays as it is, for the validator to name.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, Final

from games.rules.cards import PROPERTIES
from games.rules.errors import RulesError
from games.rules.keys import KEYS, Choice
from games.sentences import faults

_PROPERTY_SYNONYMS: Final = {
    "colour": "color",
    "symbol": "shape",
    "fill": "shading",
    "shade": "shading",
    "count": "number",
}
_VALUE_SYNONYMS: Final = {
    # What the dark theme calls it.
    "orange": "red",
    "violet": "purple",
    "wave": "squiggle",
    "filled": "solid",
    "full": "solid",
    "striped": "shaded",
    "stripe": "shaded",
    "hatched": "shaded",
    "empty": "open",
    "hollow": "open",
    "outline": "open",
    "outlined": "open",
    "chequered": "checkered",
    "checked": "checkered",
    **{str(count): name for count, name in enumerate(PROPERTIES["number"], start=1)},
}


def respell(keys: Mapping[str, Any]) -> dict[str, Any]:
    spelled = rename(keys, key_name)
    for name, value in spelled.items():
        if isinstance(KEYS.get(name), Choice) and isinstance(value, str):
            spelled[name] = value.strip().lower()
    if isinstance(pack := spelled.get("pack"), dict):
        named = rename(pack, property_name, field="pack")
        spelled["pack"] = {name: _values(values) for name, values in named.items()}
    return spelled


def key_name(typed: str) -> str:
    """The key that was meant: `set_size` for "Set size", "set-size" or "setSize"."""
    return next((name for name in KEYS if _letters(name) == _letters(typed)), typed.strip().lower())


def property_name(typed: str) -> str:
    name = _letters(typed).removesuffix("s")
    name = _PROPERTY_SYNONYMS.get(name, name)
    return name if name in PROPERTIES else typed


def rename(
    mapping: Mapping[str, Any], name_for: Callable[[str], str], field: str | None = None
) -> dict[str, Any]:
    renamed: dict[str, Any] = {}
    for typed, value in mapping.items():
        if (name := name_for(typed)) in renamed:
            raise RulesError({field or name[:40]: faults.given_twice(key=name[:40])})
        renamed[name] = value
    return renamed


def _values(values: object) -> object:
    if isinstance(values, str):
        values = re.split(r"[,;]", values)
    elif type(values) is int:
        values = [values]
    return [_value(value) for value in values] if isinstance(values, list) else values


def _value(typed: object) -> object:
    if type(typed) not in (str, int):
        return typed
    name = _letters(str(typed)).removesuffix("s")
    name = _VALUE_SYNONYMS.get(name, name)
    return name if any(name in known for known in PROPERTIES.values()) else typed


def _letters(text: str) -> str:
    # Not a hyphen before a digit, which is a minus sign.
    return re.sub(r"[\s_]|-(?!\d)", "", text[:100]).lower()
