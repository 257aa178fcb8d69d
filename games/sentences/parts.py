"""A text in parts, so that a browser can adapt it without reading it.

The first colour is "red" to the rules, but the dark theme draws it orange, and only the browser
knows its theme. Likewise only the browser knows how many sentences fit its status line.
"""

from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any, Final, TypeAlias, TypedDict


class Color(TypedDict):
    # The first digit of a card's code.
    color: int
    # Which form of the adjective the sentence needs. See `games.sentences.cards`.
    form: int
    word: str


# A list for each sentence, of its text and its colours.
Parts: TypeAlias = list[list[str | Color]]

# Control characters, which no name or other input may hold.
_COLOR: Final = "\x1f"
_BREAK: Final = "\x1e"
# Set only within `in_parts`: the colours that the text has named so far.
_colors: Final[ContextVar[list[Color] | None]] = ContextVar("colors", default=None)


def color_word(color: Color) -> str:
    if (colors := _colors.get()) is None:
        return color["word"]
    colors.append(color)
    return f"{_COLOR}{len(colors) - 1}{_COLOR}"


def next_sentence(text: str) -> str:
    return text if _colors.get() is None else _BREAK + text


def in_parts(text: str) -> Parts:
    colors: list[Color] = []
    token = _colors.set(colors)
    try:
        marked = str(text)
    finally:
        _colors.reset(token)
    return [
        [colors[int(piece)] if at % 2 else piece for at, piece in enumerate(pieces) if piece]
        for pieces in (each.split(_COLOR) for each in marked.split(_BREAK))
    ]


def color_parts(text: str) -> Parts | None:
    """The parts of a text, if it names a colour."""
    return parts if _has_color(parts := in_parts(text)) else None


def text_fields(text: str, name: str, parts_name: str = "parts") -> dict[str, Any]:
    """A text for a JSON object, with its parts if it names a colour or has several sentences."""
    parts = in_parts(text)
    whole = "".join(
        part if isinstance(part, str) else part["word"] for each in parts for part in each
    )
    return {name: whole, parts_name: parts} if parts[1:] or _has_color(parts) else {name: whole}


def sentence_fields(sentences: Mapping[str, str]) -> dict[str, str | Parts]:
    """As `text_fields` for several texts. The parts of `miss` are `miss_parts`."""
    fields: dict[str, str | Parts] = {}
    for name, text in sentences.items():
        fields |= text_fields(text, name, f"{name}_parts")
    return fields


def _has_color(parts: Parts) -> bool:
    return any(isinstance(part, dict) for each in parts for part in each)
