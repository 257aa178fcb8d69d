"""Small helpers for English sentences."""

from collections.abc import Sequence
from difflib import get_close_matches

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")


def spelled(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: int) -> str:
    return counted(seconds, "second") if seconds % 60 else counted(seconds // 60, "minute")


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else items[0]


def either(items: Sequence[str]) -> str:
    return listed(items, "or")


def quoted(value: object) -> str:
    """Somebody's input, made short and printable enough to quote back in an error."""
    text = "".join(char if char.isprintable() else "?" for char in str(value)[:41])
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def advice(typed: object, known: Sequence[str]) -> str:
    close = get_close_matches(str(typed)[:40].lower(), known, n=1)
    return f"Did you mean {close[0]}?" if close else f"Use {either(known)}."
