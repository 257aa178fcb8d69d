"""Alphabetical order, as the reader expects it."""

import re
import unicodedata
from functools import lru_cache
from typing import Final

from anyascii import anyascii
from django.utils.translation import get_language

# Hebrew's five letters that have another shape at the end of a word.
_FINAL_LETTERS: Final = str.maketrans("ךםןףץ", "כמנפצ")
# Letters that a language puts after another, where others see only an accent.
_OWN_LETTERS: Final = {"es": {"ñ": "n~"}}


def alphabetical(name: str) -> tuple[str, str]:
    """A key to sort by: Émile under E, 张伟 under Z (its pinyin), and "Sam 2" before "Sam 10".

    Other alphabets keep their own order, and follow the Latin one.
    """
    folded = unicodedata.normalize("NFKC", name).casefold().translate(_FINAL_LETTERS)
    own = _OWN_LETTERS.get(get_language(), {})
    letters = "".join(own.get(char) or _filed_under(char) for char in folded)
    return re.sub("[0-9]+", lambda number: number[0].zfill(10), letters), name


@lru_cache(maxsize=4096)
def _filed_under(char: str) -> str:
    script = unicodedata.name(char, "").partition(" ")[0]
    if script == "LATIN":
        return anyascii(char).lower()
    if script == "CJK":
        # The space ends the syllable, so that every Li comes before any Liang.
        return f"{anyascii(char).lower()} "
    bare = unicodedata.normalize("NFD", char)
    return "".join(each for each in bare if not unicodedata.combining(each))
