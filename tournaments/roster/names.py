"""Takes a name out of what surrounds it in a cell."""

import re
from typing import Final

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.names import tidy_name
from tournaments.models import ENTRY_NAME_LENGTH

LONGEST_NAME: Final = ENTRY_NAME_LENGTH

_IN_ADDRESS: Final = r"""[^\s<>()\[\],;:"@]"""
_ADDRESS: Final = re.compile(
    rf"[<(\[]?(?:mailto:)?(?<!{_IN_ADDRESS}){_IN_ADDRESS}++@[\w-]++(?:\.[\w-]++)++'?[>)\]]?"
)
_LIST_MARK: Final = re.compile(
    r"""(?:
        (?: [(#]?\d{1,4} (?: \.?\) | [.:°º\u3001\uff0e\uff09] | \s+[-–—](?!\S) ) (?!\d) # 1. (1)
          | \#\d{1,4}(?=\s) | \(?[a-zA-Z]\) | (?:[a-z]|[ivx]{2,4})\.(?!\S)           # #1 a) iv.
          | \[[\ xX]?\] | [•·◦▪▫‣\u2043●○■□◆➢➤►→☐☑☒✓✔✅・①-⑳\uf0a7\uf0b7]\ufe0f?      # [x] •
          | [-–—*+>~o](?!\S) | [-–—](?=[^\W\d])                                      # - * -Ada
        ) \s*
    ){1,3}""",
    re.VERBOSE,
)
_SPREADSHEET_ERROR: Final = re.compile(r"#(N/A|NV|[^\W\d]+(/0)?[!?])")


def clean_name(typed: str) -> str:
    if not typed.strip():
        raise ValidationError(_("There is no name."))
    if _SPREADSHEET_ERROR.fullmatch(typed):
        raise ValidationError(_("This is a spreadsheet’s error, and no name."))
    # An apostrophe is how a spreadsheet, or our export, keeps such a name from being a formula.
    return tidy_name(re.sub(r"^'(?=[=+\-@])", "", typed.strip()), LONGEST_NAME)


def without_list_mark(cell: str) -> str:
    """Without a bullet or a number before it, or a chat's bold type round it."""
    bare = cell[mark.end() :] if (mark := _LIST_MARK.match(cell)) else cell
    return bold[1] if (bold := re.fullmatch(r"\*\*(.+)\*\*", bare)) else bare


def without_address(cell: str) -> str:
    if "@" not in cell or not _ADDRESS.search(cell):
        return cell
    name = _ADDRESS.sub(" ", cell).strip(" \t,;:-–—<>")
    return quoted[2] if (quoted := re.fullmatch(r"""(["'])(.*)\1""", name)) else name


def has_words(cell: str) -> bool:
    """Whether it could be a name, as a number, a date or an address could not."""
    return any(map(str.isalpha, without_address(without_list_mark(cell))))


def numbered(name: str, count: int) -> str:
    suffix = f" ({count})"
    return name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
