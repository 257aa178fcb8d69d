"""Turns the bytes of a file that somebody brought into text."""

import math
import re
from typing import NamedTuple

from charset_normalizer import from_bytes


class Decoded(NamedTuple):
    text: str
    is_unicode: bool


def read_text(data: bytes, code_page: str | None = None) -> Decoded | None:
    """Decode Unicode, or else `code_page` (Windows-1252 by default). None if neither fits."""
    # Latin-1 gives a meaning to the five bytes that Windows-1252 lacks.
    allowed = ["utf_32", "utf_16", "utf_8", *([code_page] if code_page else ["cp1252", "latin_1"])]
    # Nearly any bytes fit UTF-16, so without a byte order mark it is tried only after a zero byte.
    if b"\0" in data[:2]:
        allowed.append("utf_16_le" if data[0] else "utf_16_be")
    matches = from_bytes(data, cp_isolation=allowed, threshold=math.inf, preemptive_behaviour=False)
    # The first that fits wins: the library's own ranking takes a short "✅ Bo" for Windows-1252.
    for match in sorted(matches, key=lambda each: allowed.index(each.encoding)):
        if "\0" not in (text := str(match)):
            lines = re.sub(r"\r\n?", "\n", text).rstrip("\x1a")
            return Decoded(lines, match.encoding.startswith("utf"))
    return None


def decode(data: bytes) -> str | None:
    """Decode Unicode or Windows-1252, with any line ends. None if the bytes are not text."""
    return decoded.text if (decoded := read_text(data)) else None
