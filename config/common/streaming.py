from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

from config.common.turns import taking_turns


def download(
    request: HttpRequest, chunks: Iterator[bytes], content_type: str, filename: str
) -> StreamingHttpResponse:
    """Send `chunks` as a file to save. Each is made only when the one before has gone out."""
    return StreamingHttpResponse(
        # Under ASGI, Django would read a plain iterator to its end before sending anything.
        _one_by_one(chunks) if isinstance(request, ASGIRequest) else chunks,
        content_type,
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


async def _one_by_one(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    @sync_to_async
    def following() -> bytes | None:
        try:
            with taking_turns("read"):
                return next(chunks, None)
        finally:
            # A slow client must not keep a connection from the pool. SQLite has none, and a new
            # connection to it reads the whole schema again.
            if connection.vendor != "sqlite":
                connection.close()

    while (chunk := await following()) is not None:
        yield chunk
