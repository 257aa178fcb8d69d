"""Takes a name out of what comes along when it is copied from a list, a chat or a mail."""

import re
from typing import Final

# Direction marks, soft hyphens and spaces of no width, which come along with copied text.
_INVISIBLE: Final = re.compile(
    "[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
_IN_ADDRESS: Final = r"""[^\s<>()\[\],;:"@]"""
_ADDRESS: Final = re.compile(
    rf"[<(\[]?(?:mailto:)?(?<!{_IN_ADDRESS}){_IN_ADDRESS}++@[\w-]++(?:\.[\w-]++)++'?[>)\]]?"
)
_PHONE: Final = re.compile(r"[\s,:(–-]{1,4}\+\d[\d ()./-]{7,20}$")
_LIST_MARK: Final = re.compile(
    r"""(?:
        (?: [(#]?\d{1,4} (?: \.?\) | [.:°º\u3001\uff0e\uff09] | \s+[-–—](?!\S) ) (?!\d) # 1. (1)
          | \#\d{1,4}(?=\s) | \(?[a-zA-Z]\) | (?:[a-z]|[ivx]{2,4})\.(?!\S)           # #1 a) iv.
          | \[[\ xX]?\] | [•·◦▪▫‣\u2043●○■□◆➢➤►→☐☑☒✓✔✅・①-⑳\uf0a7\uf0b7]\ufe0f?      # [x] •
          | (?:\d\ufe0f?\u20e3)+ | \U0001f51f                                        # keycaps
          | [-–—*+>~o](?!\S) | [-–—](?=[^\W\d])                                      # - * -Ada
        ) \s*
    ){1,3}""",
    re.VERBOSE,
)


def without_invisible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def without_list_mark(cell: str) -> str:
    """Remove a bullet or a number before the name, and a chat's **bold** marks around it."""
    bare = cell[mark.end() :] if (mark := _LIST_MARK.match(cell)) else cell
    return bold[1] if (bold := re.fullmatch(r"\*\*(.+)\*\*", bare)) else bare


def without_address(cell: str) -> str:
    """Remove an e-mail address, and a phone number after the name."""
    cell = _PHONE.sub("", cell)
    if "@" not in cell or not _ADDRESS.search(cell):
        return cell
    name = _ADDRESS.sub(" ", cell).strip(" \t,;:-–—<>")
    return quoted[2] if (quoted := re.fullmatch(r"""(["'])(.*)\1""", name)) else name
