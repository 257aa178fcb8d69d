"""Which keys a player may give to the places of the table."""

import re
from typing import Final

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# Three rows of seven: the largest table of a classic game.
PLACES: Final = 21

# Values of `KeyboardEvent.code`. The keys of the game's actions, such as 0 and +, are left out.
# `key-choice.js` has the same pattern.
CARD_KEY: Final = re.compile(
    "Key[A-Z]|(Digit|Numpad)[1-9]|Numpad(Divide|Multiply|Subtract|Decimal)|Comma|Period|Semicolon"
    "|Slash|Bracket(Left|Right)|Quote|Minus"
)


def validate_card_keys(codes: list[str]) -> None:
    if len(codes) not in (0, PLACES):
        raise ValidationError(
            _("Give %(places)s keys, or none for the standard ones.") % {"places": PLACES}
        )
    for code in codes:
        if not CARD_KEY.fullmatch(code):
            # Translators: KeyQ, Digit1 and Numpad7 are names in the API.
            reason = _("%(key)s cannot be a card's key. Use codes such as KeyQ, Digit1 or Numpad7.")
            raise ValidationError(reason % {"key": code})
        if codes.count(code) > 1:
            raise ValidationError(_("%(key)s is given to more than one place.") % {"key": code})
