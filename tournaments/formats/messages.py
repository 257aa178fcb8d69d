"""Messages are marked here and translated by whoever shows them, since formats import no Django."""

from typing import NamedTuple


def gettext_noop(message: str) -> str:
    """Marks a message for `makemessages`, which looks for this name."""
    return message


class Refusal(NamedTuple):
    """Why a format does not allow something: the API's error code, and a marked message."""

    code: str
    message: str
