from django.utils.translation import gettext

from config.common.api.errors import ApiError
from tournaments.formats.messages import Refusal


class EventError(ApiError):
    """Something cannot be done to an event as it stands. Pages show it as a message."""

    def __init__(self, code: str, detail: str, status: int = 409) -> None:
        super().__init__(status, code, detail)


def raise_if_refused(refusal: Refusal | None) -> None:
    """Turns a format's refusal into an error in the reader's language."""
    if refusal:
        raise EventError(refusal.code, gettext(refusal.message))
