"""When two ways of writing a name are the same name."""

import re
import unicodedata
from typing import Final

from anyascii import anyascii

# As a German writes them where only plain letters will do, as in a username.
_UMLAUTS: Final = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
# Accents, and Hebrew and Arabic vowel points. In Indian scripts and Thai, marks are letters.
_OPTIONAL_MARKS: Final = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u0652]")
# Unicode calls these two letters.
_APOSTROPHES: Final = "\u02bb\u02bc"


def spellings(name: str) -> set[str]:
    """Two names are the same if they share one: “King, Ada”, “ada_king” and “Áda KING” do."""
    last, comma, first = unicodedata.normalize("NFKC", name).casefold().partition(",")
    in_order = f"{first} {last}" if comma else last
    return {"".join(_words(each)) for each in (in_order, in_order.translate(_UMLAUTS))} - {""}


def turned_round(name: str) -> set[str]:
    """The spellings with its first or last word at the other end: perhaps somebody else's name."""
    words = _words(unicodedata.normalize("NFKC", name).casefold())
    return {"".join(words[at:] + words[:at]) for at in (0, 1, -1)} - {""}


def _words(name: str) -> list[str]:
    bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", name))
    return "".join(map(_plain, bare)).split()


def _plain(char: str) -> str:
    if char.isascii():
        return char if char.isalnum() else " "
    if unicodedata.name(char, "").startswith("LATIN"):
        return anyascii(char).lower()
    return char if unicodedata.category(char)[0] in "LMN" and char not in _APOSTROPHES else " "
