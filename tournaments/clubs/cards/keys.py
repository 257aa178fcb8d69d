"""What a key looks like, and how it follows from a card. docs/cards.md has the odds of a guess."""

import re
import unicodedata
from typing import Final

from django.utils.crypto import salted_hmac

# No character that a child could take for another, and no vowels to spell words.
ALPHABET: Final = "CDFHJKMNPRTVWXY3479"
LENGTH: Final = 12
_GROUP: Final = 4


def key_from(seed: str) -> str:
    number, key = int(_signed("key", seed), 16), ""
    for _ in range(LENGTH):
        number, place = divmod(number, len(ALPHABET))
        key += ALPHABET[place]
    return key


def digest_of(key: str) -> str:
    # Nobody can try keys against it without the site's secret, so it need not be slow.
    return _signed("digest", key)


def in_groups(key: str) -> str:
    return "-".join(key[at : at + _GROUP] for at in range(0, LENGTH, _GROUP))


def read_key(typed: str) -> str | None:
    """The key in what was typed, in any case and with any spacing. None if it cannot be one."""
    key = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper()
    return key if re.fullmatch(f"[{ALPHABET}]{{{LENGTH}}}", key) else None


def _signed(purpose: str, text: str) -> str:
    return salted_hmac(f"tercet.cards.{purpose}", text, algorithm="sha256").hexdigest()
