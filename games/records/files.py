"""Reads the records in a file: NDJSON of any length, or JSON with one record or a list of them."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

# A file that does not have one record a line must be read into memory whole.
LARGEST_WHOLE_FILE: Final = 200 * 1024 * 1024
LONGEST_LINE: Final = 20 * 1024 * 1024

_BLANK: Final = re.compile(r"[\s\ufeff\x1a]*")
# A list, or a record that goes on in the next line.
_OPENS_A_DOCUMENT: Final = re.compile(r"[\s\ufeff]*(\[|.*[{\[,]\s*$)")


class Unreadable(NamedTuple):
    reason: str


def records_in(file: io.BufferedReader) -> Iterator[tuple[int, Any]]:
    """Each record, or `Unreadable`, with the line on which it starts."""
    # JSON is always Unicode, though PowerShell's `>` writes UTF-16. The start shows which kind.
    text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "replace")
    is_first = True
    for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), start=1):
        if _BLANK.fullmatch(line):
            continue
        if is_first and _OPENS_A_DOCUMENT.match(line):
            if len(rest := text.read(LARGEST_WHOLE_FILE + 1)) > LARGEST_WHOLE_FILE:
                yield number, Unreadable("A file of over 200 MB must have one record a line.")
            else:
                yield from _values(line + rest, number)
            return
        is_first = False
        yield from _values(line, number)


def _values(text: str, line: int) -> Iterator[tuple[int, Any]]:
    """The records in `text`, in which several JSON values may follow each other, as `jq` prints."""
    decoder, at, counted = json.JSONDecoder(), 0, 0
    while (blank := _BLANK.match(text, at)) and (at := blank.end()) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            further = text.count("\n", at, min(getattr(error, "pos", at), len(text.rstrip())))
            yield line + further, Unreadable("This is not JSON, or was cut short.")
            return
        yield from ((line, each) for each in (value if isinstance(value, list) else [value]))
