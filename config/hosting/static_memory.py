"""Answers for static files from memory.

A first visit to a table asks for 65 files. Through Django, with its threads, they cost the server
ten times as much as the page itself.
"""

from typing import Any, Final, NamedTuple

from django.conf import settings

from config.common.request_size import Application, Receive

LARGEST_BYTES: Final = 64 * 1024
# Browsers list some of these. Made-up values would fill the memory with copies.
_ENCODINGS: Final = frozenset((b"gzip", b"deflate", b"br", b"zstd"))
# With one of these, the answer is not simply the file.
_CONDITIONS: Final = (b"range", b"if-none-match", b"if-modified-since")


class _Asked(NamedTuple):
    # Over plain HTTP, the answer may be a redirect.
    scheme: str
    path: str
    encodings: frozenset[bytes]


class StaticMemory:
    """Repeats the application's first answer. A file never changes under its fingerprint."""

    def __init__(self, application: Application) -> None:
        self.application = application
        self._answers: dict[_Asked, tuple[dict[str, Any], bytes]] = {}

    async def __call__(self, scope: Any, receive: Receive, send: Any) -> None:
        if (asked := _plain_request(scope)) is None:
            await self.application(scope, receive, send)
        elif asked in self._answers:
            head, body = self._answers[asked]
            await send(head)
            await send({"type": "http.response.body", "body": body})
        else:
            await self._answer_and_remember(asked, scope, receive, send)

    async def _answer_and_remember(
        self, asked: _Asked, scope: Any, receive: Receive, send: Any
    ) -> None:
        sent: list[dict[str, Any]] = []

        async def send_and_note(message: dict[str, Any]) -> None:
            sent.append(message)
            await send(message)

        await self.application(scope, receive, send_and_note)
        # An answer breaks off if its client leaves.
        if len(sent) > 1 and sent[0]["status"] == 200 and not sent[-1].get("more_body"):
            body = b"".join(each.get("body", b"") for each in sent[1:])
            if len(body) <= LARGEST_BYTES:
                self._answers[asked] = sent[0], body


def _plain_request(scope: Any) -> _Asked | None:
    """None unless it is for the whole of a static file."""
    is_static = scope["method"] == "GET" and scope["path"].startswith(settings.STATIC_URL)
    if not is_static or settings.DEBUG:
        return None
    headers = dict(scope["headers"])
    encodings = frozenset(headers.get(b"accept-encoding", b"").split(b", "))
    if encodings <= _ENCODINGS and headers.keys().isdisjoint(_CONDITIONS):
        return _Asked(scope["scheme"], scope["path"], encodings)
    return None
