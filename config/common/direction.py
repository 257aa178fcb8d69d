"""Keeps text of one direction from scrambling a line of the other."""

import re
from typing import Final

from django.utils.translation import get_language_bidi

_HEBREW_OR_ARABIC: Final = re.compile("[\u0590-\u08ff]")


def isolated(text: str) -> str:
    """What `<bdi>` does, for plain text. `i18n.js` has the same function."""
    if get_language_bidi() or _HEBREW_OR_ARABIC.search(text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text
