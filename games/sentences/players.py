"""The names that the site gives to players. They are stored in English, and translated to show."""

from typing import Final

from games.sentences.language import gettext, gettext_noop

# Translators: Stands in for the name of somebody who has deleted their account.
DELETED_NAME: Final = gettext_noop("Deleted player")
BOT_NAMES: Final = (
    # Translators: The name of the weakest of four computer players. Keep all four short.
    gettext_noop("Beginner bot"),
    # Translators: The name of the second weakest computer player.
    gettext_noop("Casual bot"),
    gettext_noop("Strong bot"),
    gettext_noop("Expert bot"),
)


def player_name(stored: str) -> str:
    """A player's name in the reader's language. A person's own name stays as it is."""
    if stored == DELETED_NAME or stored in BOT_NAMES:
        return gettext(stored)
    bot, _space, number = stored.rpartition(" ")
    return f"{gettext(bot)} {number}" if bot in BOT_NAMES and number.isdecimal() else stored
