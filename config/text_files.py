"""Turns the bytes of a file that somebody brought into text."""

import math
import re
from typing import Final, NamedTuple

from charset_normalizer import from_bytes

# Latin-1 gives a meaning to the five bytes that Windows-1252 lacks.
_WESTERN: Final = ("cp1252", "latin_1")


class Decoded(NamedTuple):
    text: str
    is_unicode: bool


def read_text(data: bytes, code_page: str | None = None) -> Decoded | None:
    """Reads Unicode, or else the one code page, with any line ends. None if it is no such text."""
    allowed = ["utf_32", "utf_16", "utf_8", *([code_page] if code_page else _WESTERN)]
    # Nearly any bytes fit UTF-16 without its mark, so a zero byte must show it.
    if b"\0" in data[:2]:
        allowed.append("utf_16_le" if data[0] else "utf_16_be")
    matches = from_bytes(data, cp_isolation=allowed, threshold=math.inf, preemptive_behaviour=False)
    texts = [match for match in matches if "\0" not in str(match)]
    if not texts:
        return None
    # The library's own ranking misreads short lists of names, even in valid UTF-8.
    match = min(texts, key=lambda each: allowed.index(each.encoding))
    text = re.sub(r"\r\n?", "\n", str(match)).rstrip("\x1a")
    return Decoded(text, match.encoding.startswith("utf"))
