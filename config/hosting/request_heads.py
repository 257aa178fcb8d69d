"""The limit on a request's address and headers. uvicorn alone would keep any amount in memory."""

import sys
from typing import Final

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LARGEST_HEAD: Final = 64 * 1024


class LimitedHttpProtocol(HttpToolsProtocol):
    # How many more bytes may come before the head must end.
    _room = LARGEST_HEAD

    def data_received(self, data: bytes) -> None:
        fitting, rest = data[: self._room], data[self._room :]
        self._room -= len(fitting)
        super().data_received(fitting)
        if not rest or self.transport.is_closing():
            return
        if self._room:
            self.data_received(rest)
        else:
            self.send_400_response("An address and its headers may have 64 KB at most.")

    def on_headers_complete(self) -> None:
        self._room = sys.maxsize
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._room = LARGEST_HEAD
        super().on_message_complete()
