"""uvicorn's WebSocket, without what it would keep for as long as the socket is open."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class LeanWebSocket(WebSocketsSansIOProtocol):
    def start_keepalive(self) -> None:
        """uvicorn calls this once the socket is accepted. The scope has its own headers."""
        super().start_keepalive()
        self.request.headers.clear()
        self.response.headers.clear()
