"""A socket that keeps itself open, as socket.js does."""

import asyncio
import random
from contextlib import suppress

from msgspec import json
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

CONNECT_SECONDS, SILENCE_SECONDS = 10, 4
FIRST_PAUSES_SECONDS = (0.1, 0.1, 0.4, 0.4)
# Longer than the server waits for a socket to answer its ping.
ASLEEP_SECONDS = 60


class Link:
    def __init__(self, town, person, path, ping_seconds=5):
        self.town, self.ledger, self.person = town, town.ledger, person
        self._url = town.url.replace("http", "ws") + path
        self._ping_seconds = ping_seconds
        self._socket = None
        self._failures = 0

    async def __aenter__(self):
        self._running = asyncio.create_task(self._keep_open())
        return self

    async def __aexit__(self, *error):
        """A page is closed, or its network goes, or its phone falls asleep and says nothing."""
        socket = self._socket
        self._running.cancel()
        with suppress(asyncio.CancelledError):
            await self._running
        if socket is None or socket.transport.is_closing():
            return
        if (chance := random.random()) < 0.8:
            await socket.close()
        elif chance < 0.9:
            socket.transport.abort()
        else:
            socket.transport.pause_reading()
            asyncio.get_running_loop().call_later(ASLEEP_SECONDS, socket.transport.abort)

    def drop(self):
        """With no closing handshake. It then opens again."""
        if socket := self._socket:
            self._socket = None
            socket.transport.abort()
            self.ledger.counts["sockets dropped on purpose"] += 1

    async def write(self, message):
        """It is lost if the connection is down."""
        if self._socket:
            with suppress(ConnectionClosed):
                await self._socket.send(json.encode(message), text=True)

    def ping(self):
        return {"type": "ping"}

    async def opened(self):
        pass

    def hear(self, message):
        if message["type"] == "error":
            self.ledger.faults.append(f"{self._url}: {message}")

    async def _keep_open(self):
        while True:
            try:
                self._socket = await connect(
                    self._url,
                    additional_headers=self.person.headers if self.person else {},
                    compression=None,
                    ping_interval=None,
                    open_timeout=CONNECT_SECONDS,
                    proxy=None,
                )
            except (OSError, WebSocketException) as error:
                self.ledger.note_trouble(f"sockets that did not open: {_cause(error)}")
            else:
                self.ledger.counts["sockets opened"] += 1
                await self._use(self._socket)
            await asyncio.sleep(min(4, 0.2 * 2**self._failures) * random.uniform(0.5, 1))
            self._failures += 1

    async def _use(self, socket):
        pinging = asyncio.create_task(self._keep_pinging())
        try:
            await self.opened()
            while True:
                async with asyncio.timeout(self._ping_seconds + SILENCE_SECONDS):
                    message = json.decode(await socket.recv(decode=False))
                self._failures = 0
                self.hear(message)
                if self.person and message.get("probe"):
                    await asyncio.sleep(self.person.lag)
                    await self.write({"type": "echo", "probe": message["probe"]})
        except (ConnectionClosed, TimeoutError):
            if self._socket:
                self.ledger.note_trouble("sockets that were cut off or fell silent")
            self._socket = None
            socket.transport.abort()
        finally:
            pinging.cancel()

    async def _keep_pinging(self):
        pauses = iter(FIRST_PAUSES_SECONDS)
        while True:
            await asyncio.sleep(next(pauses, self._ping_seconds))
            await self.write(self.ping())


def _cause(error):
    return error.response.status_code if isinstance(error, InvalidStatus) else type(error).__name__
