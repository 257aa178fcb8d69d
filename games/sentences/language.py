"""The reader's language. It is English until the site hands in Django's functions.

The functions have Django's names, so that `makemessages` finds their messages.
"""

from collections.abc import Callable
from contextvars import ContextVar
from decimal import Decimal
from gettext import NullTranslations
from typing import Final, NamedTuple


class Language(NamedTuple):
    gettext: Callable[[str], str]
    ngettext: Callable[[str, str, int], str]
    pgettext: Callable[[str, str], str]
    npgettext: Callable[[str, str, str, int], str]
    # With its thousands grouped.
    number: Callable[[int | Decimal], str]


_NULL: Final = NullTranslations()
ENGLISH: Final = Language(
    _NULL.gettext, _NULL.ngettext, _NULL.pgettext, _NULL.npgettext, "{:,}".format
)

# While this is set, it stands in for the reader's language.
override: Final[ContextVar[Language]] = ContextVar("language")
_readers = ENGLISH


def install(language: Language) -> None:
    global _readers
    _readers = language


def gettext(message: str) -> str:
    return override.get(_readers).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return override.get(_readers).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return override.get(_readers).pgettext(context, message)


def npgettext(context: str, singular: str, plural: str, count: int) -> str:
    return override.get(_readers).npgettext(context, singular, plural, count)


def gettext_noop(message: str) -> str:
    """Mark a constant for translation. Whoever shows it passes it to `gettext`."""
    return message


def number(value: int | Decimal) -> str:
    return override.get(_readers).number(value)
