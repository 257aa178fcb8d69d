"""The limit on the size of any request. Django alone would first copy all of a body to disk."""

from collections.abc import Awaitable, Callable
from typing import Any, Final, TypeAlias

from django.conf import settings
from django.http import HttpRequest

Receive: TypeAlias = Callable[[], Awaitable[Any]]
Application: TypeAlias = Callable[[Any, Receive, Any], Awaitable[None]]

_WAS_CUT: Final = "tercet.body_was_cut"
_FORMS: Final = ("multipart/form-data", "application/x-www-form-urlencoded")


def cutting_long_bodies(application: Application) -> Application:
    """Ends a body once it is past the limit. Whoever reads it then finds it too large."""

    async def cutting(scope: Any, receive: Receive, send: Any) -> None:
        size = 0

        async def receive_within_limit() -> Any:
            nonlocal size
            message = await receive()
            # The rest is dropped, but read: a browser shows no answer until it has sent it all.
            while scope.get(_WAS_CUT) and message["type"] == "http.request":
                message = await receive()
            size += len(message.get("body", b""))
            if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                scope[_WAS_CUT] = True
                return message | {"more_body": False}
            return message

        await application(scope, receive_within_limit, send)

    return cutting


def is_a_cut_form(request: HttpRequest) -> bool:
    """It must not be read, since its later fields would seem to have been left empty."""
    return request.content_type in _FORMS and _WAS_CUT in getattr(request, "scope", ())
