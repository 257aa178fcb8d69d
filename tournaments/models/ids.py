"""Random ids, codes and secrets."""

import secrets
from typing import Final

from django.utils.crypto import get_random_string

from games.models import GAME_ID_LENGTH

PLAYER_ID_LENGTH: Final = 20
# With a user's id, this makes the player id of their account.
ACCOUNT_PREFIX: Final = "u"


def new_id() -> str:
    return get_random_string(GAME_ID_LENGTH)


def new_code() -> str:
    """A code to type from a projector. It has no look-alikes, and no vowels to spell words."""
    return get_random_string(7, "BCDFGHJKMNPQRTVWXY346789")


def new_secret() -> str:
    return secrets.token_urlsafe(12)


def new_player_id() -> str:
    """For somebody who is nobody else. The letter keeps a spreadsheet from reading a number."""
    return "p" + secrets.token_hex(8)[:15]
