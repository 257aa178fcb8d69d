"""What people may be called."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import NAME_LENGTH, User, name_key

_RESERVED = ("anonymous", "deleted", "deleted player", "me", "tercet", "you")
# Nobody may sign up as one of these, but a host can make such an account with `adduser`.
_OFFICIAL = """
    admin administrator api bot guest mod moderator root staff support system
""".split()
# These count as letters or marks, but show nothing, and so would make two names look alike.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\uffa0]")
_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def clean_username(text: str, *, official: bool = False) -> str:
    """A name for a new account. It goes into addresses, so it is plainer than a nickname."""
    name = unicodedata.normalize("NFKC", text).strip()
    _check_length(name, NAME_LENGTH)
    plain = all(unicodedata.category(char)[0] in "LMN" or char in "._-" for char in name)
    if not plain or _SELECTORS.search(name) or not name[:1].isalnum():
        if " " in name:
            raise ValidationError(
                _(
                    "A name starts with a letter or digit, and has only letters, digits and . _ - "
                    "A dot can stand for a space."
                )
            )
        raise ValidationError(
            _("A name starts with a letter or digit, and has only letters, digits and . _ -")
        )
    _check_not_reserved(tidy_name(name), official=official)
    if User.objects.named(name).exists():
        raise ValidationError(_("That name is taken."))
    return name


def tidy_name(text: str, longest: int = NAME_LENGTH) -> str:
    """Normalise a name and its spaces. Raises `ValidationError` if it is not fit to show."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    _check_length(name, longest)
    validate_printable(name)
    if not any(unicodedata.category(char)[0] in "LNS" for char in name):
        raise ValidationError(_("A name needs at least one letter or digit."))
    return name


def _check_length(name: str, longest: int) -> None:
    if len(name) > longest:
        fault = ngettext(
            "A name has %(count)s character at most.",
            "A name has %(count)s characters at most.",
            longest,
        )
        raise ValidationError(fault % {"count": longest})


def clean_nickname(text: str) -> str:
    name = tidy_name(text)
    _check_not_reserved(name)
    if User.objects.named(name).filter(is_guest=False).exists():
        raise ValidationError(
            _("That name belongs to a registered player. Is it you? Then log in.")
        )
    return name


def unused_name(name: str, in_use: Iterable[str]) -> str:
    """The name itself, or else the first free one of “Sam (2)”, “Sam (3)” and so on."""
    taken = set(map(name_key, in_use))
    candidates = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(each for each in candidates if name_key(each) not in taken)


def validate_printable(text: str) -> None:
    # The two joiners are part of ordinary spelling in some scripts, and of many emoji.
    joiners = "\u200c\u200d"
    shown = all(c.isprintable() or c in joiners or unicodedata.category(c) == "Zs" for c in text)
    if not shown or _BLANK.search(text):
        raise ValidationError(_("Invisible and control characters are not allowed."))


def _check_not_reserved(name: str, *, official: bool = False) -> None:
    if name_key(name) in _RESERVED or (name_key(name) in _OFFICIAL and not official):
        raise ValidationError(_("That name is reserved."))
