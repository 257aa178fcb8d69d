"""What all of the site's sockets share."""

from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from msgspec import json

from accounts.sockets import HandshakeError
from config.limits import Limit, RateLimitedError


class SiteConsumer(AsyncWebsocketConsumer):
    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels hops to a thread before every handler, to close connections that we never open.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        try:
            Limit.NEW_SOCKETS.spend((self.scope.get("client") or [None])[0])
            await self.admit()
        except RateLimitedError as error:
            await self.deny(429, "rate_limited", str(error), {"retry-after": error.retry_after})
        except HandshakeError as error:
            await self.deny(error.status, error.code, str(error))

    async def admit(self) -> None:
        """Accept the socket, or raise `HandshakeError`."""
        raise HandshakeError(404, "not_found", "There is no socket at this address.")

    async def deny(
        self, status: int, code: str, detail: str, extra: dict[str, object] | None = None
    ) -> None:
        """Answer the handshake as a REST route would."""
        headers = {"content-type": "application/json", **(extra or {})}
        encoded = [(name.encode(), str(value).encode()) for name, value in headers.items()]
        start: Any = {"type": "websocket.http.response.start", "status": status, "headers": encoded}
        error = json.encode({"code": code, "detail": detail})
        body: Any = {"type": "websocket.http.response.body", "body": error}
        await self.base_send(start)
        await self.base_send(body)

    @property
    def headers(self) -> dict[str, str]:
        pairs = self.scope["headers"]
        return {name.decode("latin-1").lower(): value.decode("latin-1") for name, value in pairs}

    async def send_json(self, message: dict[str, Any]) -> None:
        await self.send(json.encode(message).decode())
