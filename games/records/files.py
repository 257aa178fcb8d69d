"""Reads the records in a file of any length: NDJSON, or JSON with one record or a list of them."""

import io
import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Final, NamedTuple

# Of one record, which is all that must be in memory at once.
LONGEST_LINE: Final = 20 * 1024 * 1024

_PIECE: Final = 256 * 1024
_BLANK: Final = re.compile(r"[\s\ufeff\x1a]*")
_BETWEEN_ITEMS: Final = re.compile(r"[\s,]*")
# A list, or a record that goes on in the next line.
_OPENS_A_DOCUMENT: Final = re.compile(r"[\s\ufeff]*+(\[|.*[{\[,]\s*+$)")


class Unreadable(NamedTuple):
    reason: str


_NOT_JSON: Final = Unreadable("This is not JSON, or was cut short.")
_TOO_LONG: Final = Unreadable("A record may have 20 MB at most.")


def records_in(file: io.BufferedReader) -> Iterator[tuple[int, Any]]:
    """Each record, or `Unreadable`, with the line on which it starts."""
    # JSON is always Unicode, though PowerShell's `>` writes UTF-16. The start shows which kind.
    text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "replace")
    next_line, is_first = partial(text.readline, LONGEST_LINE + 1), True
    for number, line in enumerate(iter(next_line, ""), start=1):
        if is_first and _OPENS_A_DOCUMENT.match(line):
            yield from _Values(line, number, text.read)
            return
        if _goes_on(line):
            yield number, _TOO_LONG
            while _goes_on(next_line()):
                pass
        elif _BLANK.fullmatch(line):
            continue
        else:
            yield from _Values(line, number, lambda _size: "")
        is_first = False


def _goes_on(line: str) -> bool:
    return len(line) > LONGEST_LINE and not line.endswith("\n")


class _Values:
    """JSON values that follow each other, as `jq` prints them. A list gives its items."""

    def __init__(self, start: str, line: int, read_more: Callable[[int], str]) -> None:
        self._text, self._at, self._line, self._read_more = start, 0, line, read_more

    def __iter__(self) -> Iterator[tuple[int, Any]]:
        is_in_list, last_line = False, self._line
        while first := self._next_after(_BETWEEN_ITEMS if is_in_list else _BLANK):
            if first == ("]" if is_in_list else "["):
                is_in_list = not is_in_list
                self._move_to(self._at + 1)
            else:
                line, value = self._decode()
                yield line, value
                if isinstance(value, Unreadable):
                    return
            last_line = self._line
        if is_in_list:
            yield last_line, _NOT_JSON

    def _next_after(self, gap: re.Pattern[str]) -> str:
        """Moves past the gap, and returns the character there. It is empty at the end."""
        while found := gap.match(self._text, self._at):
            self._move_to(found.end())
            if self._at < len(self._text) or not self._extend():
                break
        return self._text[self._at : self._at + 1]

    def _decode(self) -> tuple[int, Any]:
        while True:
            try:
                value, end = json.JSONDecoder().raw_decode(self._text, self._at)
            except (ValueError, RecursionError) as error:
                # A damaged record cannot be told from one whose end is still to be read.
                if len(self._text) - self._at > LONGEST_LINE or not self._extend():
                    return self._why_unreadable(getattr(error, "pos", self._at))
            else:
                line, length = self._line, end - self._at
                self._move_to(end)
                return line, value if length <= LONGEST_LINE else _TOO_LONG

    def _why_unreadable(self, fault: int) -> tuple[int, Unreadable]:
        if fault - self._at > LONGEST_LINE:
            return self._line, _TOO_LONG
        last = min(fault, len(self._text.rstrip()))
        return self._line + self._text.count("\n", self._at, last), _NOT_JSON

    def _move_to(self, at: int) -> None:
        self._line += self._text.count("\n", self._at, at)
        self._at = at

    def _extend(self) -> bool:
        """Doubles what is unread, so that a long record is not parsed again and again."""
        if more := self._read_more(max(_PIECE, len(self._text) - self._at)):
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
