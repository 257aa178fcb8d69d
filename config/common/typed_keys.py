"""Keys that people type from paper. docs/cards.md has the odds of a guess."""

import re
import unicodedata
from typing import Final

from django.utils.crypto import get_random_string

# No character that a child could take for another, and no vowels to spell words.
ALPHABET: Final = "CDFHJKMNPRTVWXY3479"
LENGTH: Final = 12
_GROUP: Final = 4


def new_key() -> str:
    return get_random_string(LENGTH, ALPHABET)


def in_groups(key: str) -> str:
    return "-".join(key[at : at + _GROUP] for at in range(0, LENGTH, _GROUP))


def read_key(typed: str) -> str | None:
    """The key in what was typed, in any case and with any spacing. None if it cannot be one."""
    key = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper()
    return key if re.fullmatch(f"[{ALPHABET}]{{{LENGTH}}}", key) else None
