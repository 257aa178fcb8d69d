"""What goes into the log."""

import logging
import re
from asyncio import CancelledError
from typing import Final

from django.core.exceptions import SuspiciousOperation

from config.common.outages import is_outage

_SECRETS: Final = re.compile(
    "|".join(
        [
            # Links that set a password, confirm an address or seat a player.
            r"(?<=/reset/key/)[^/\s]+",
            r"(?<=/confirm-email/)[^/\s]+",
            r"(?<=/seat/)[^/\s]+",
            r"(?<=/[sS]/)[^/\n]+",
            # A club's code, and a member's calendar.
            r"(?:(?<=/clubs/join/)|(?<=/clubs/codes/)|(?<=/clubs/calendars/))[^/\s]+",
            # The same as parts of a query, and an event's code.
            r"(?<=[?&]next=)\S+",
            r"(?<=[?&]code=)\S+",
            r"\btct_[\w-]+",
            # A user and password in a URL.
            r"(?<=://)[^/\s]*(?=@)",
            # PostgreSQL repeats the row that it refuses, which may hold a deck or a hash.
            r"(?<=DETAIL:  ).*",
        ]
    )
)


class AbortedRequestFilter(logging.Filter):
    """Drops the report of a request that was cancelled: its visitor left, or the server stops.

    Since Python 3.14, `asyncio.shield` logs that as an error, and asgiref shields every request.
    uvicorn says in one line how many it cancels at a stop, and then gives each a traceback.
    """

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], CancelledError))


def _needs_no_traceback(error: BaseException | None) -> bool:
    return is_outage(error) or isinstance(error, SuspiciousOperation)


class Formatter(logging.Formatter):
    """Blanks secrets. An outage and a refused request get no traceback: they come in floods."""

    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and _needs_no_traceback(error := record.exc_info[1]):
            record.msg, record.args = record.getMessage().partition("\n")[0], None
            record.exc_text = f"  {type(error).__name__}: {error}".partition("\n")[0]
        return _SECRETS.sub("[hidden]", super().format(record))
