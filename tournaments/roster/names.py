"""What counts as a name in a roster."""

import re
from typing import Final

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.names import tidy_name
from config.common.pasted_text import without_address, without_list_mark
from tournaments.models import ENTRY_NAME_LENGTH

LONGEST_NAME: Final = ENTRY_NAME_LENGTH

_SPREADSHEET_ERROR: Final = re.compile(r"#(N/A|NV|[^\W\d]+(/0)?[!?])")


def clean_name(typed: str) -> str:
    if not typed.strip():
        raise ValidationError(_("There is no name."))
    if _SPREADSHEET_ERROR.fullmatch(typed):
        raise ValidationError(_("This is a spreadsheet’s error, and no name."))
    # An apostrophe is how a spreadsheet, or our export, keeps such a name from being a formula.
    return tidy_name(re.sub(r"^'(?=[=+\-@])", "", typed.strip()), LONGEST_NAME)


def has_words(cell: str) -> bool:
    """Whether it could be a name, as a number, a date or an address could not."""
    # Most cells of a gradebook are numbers, and the first test settles those quickly.
    return _has_letters(cell) and _has_letters(without_address(without_list_mark(cell)))


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def numbered(name: str, count: int) -> str:
    suffix = f" ({count})"
    return name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
