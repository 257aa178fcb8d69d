"""Helpers for text that is only ever in English, such as a command's output.

Text for the site is made of whole sentences. See `games.sentences`.
"""

from collections.abc import Sequence

from games.sentences import formats
from games.sentences.faults import advice as advice
from games.sentences.formats import duration as duration


def spelled(number: int) -> str:
    return formats.spelled(number) if number else "no"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else items[0]


def either(items: Sequence[str]) -> str:
    return listed(items, "or")


def quoted(value: object) -> str:
    return f"“{formats.excerpt(value)}”"
