"""Tables of four who play real classic games over real sockets."""

import asyncio
import time
from itertools import count

from msgspec import json
from websockets.asyncio.client import connect

from games.rules.matching import find_sets
from games.rules.ruleset import Rules
from tests.support.cards import face_up

CLASSIC = Rules()


class Table:
    def __init__(self, url, tokens):
        self.url = url
        self.tokens = tokens
        self.sockets = []
        self.ids = count()
        self.view = None

    async def sit_down(self):
        for token in self.tokens:
            headers = {"Authorization": f"Bearer {token}"}
            socket = await connect(
                self.url,
                additional_headers=headers,
                compression=None,
                ping_interval=None,
                proxy=None,
            )
            await socket.recv()
            self.sockets.append(socket)
        for socket in self.sockets[1:]:
            await self.act(socket, type="join")
        await self.act(self.sockets[0], type="start")

    async def act(self, sender, **command):
        """Returns once the sender has its result and all four have the update."""
        await sender.send(json.encode({"id": str(next(self.ids)), **command}), text=True)
        messages = [json.decode(await sender.recv(decode=False)) for _ in range(2)]
        result, update = sorted(messages, key=lambda message: message["type"])
        assert result["outcome"] == "ok", result
        for socket in self.sockets:
            if socket is not sender:
                assert b'"seq":%d,' % result["seq"] in await socket.recv(decode=False)
        self.view = update["game"]

    @property
    def is_playing(self):
        return self.view["status"] == "playing"

    async def take_a_set(self):
        """Returns the seconds from sending the claim until all four players have the new table."""
        cards = next(find_sets(CLASSIC, face_up(self.view["table"])))
        sent = time.perf_counter()
        await self.act(self.sockets[self.view["seq"] % 4], type="claim", cards=cards)
        return time.perf_counter() - sent

    async def leave(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))


async def at_a_steady_rate(tables, rate, seconds):
    """Claims go out on schedule whether or not earlier ones were answered. Returns latencies."""
    total, start = rate * seconds, time.perf_counter() + 0.2

    async def play(index, table):
        latencies = []
        for number in range(index, total, len(tables)):
            wait = start + number / rate - time.perf_counter()
            await asyncio.sleep(wait)
            # A table still busy at its turn has kept its player waiting, which counts.
            latencies.append(max(0, -wait) + await table.take_a_set())
        return latencies

    played = await asyncio.gather(*(play(index, table) for index, table in enumerate(tables)))
    return [latency for latencies in played for latency in latencies]


async def flat_out(tables):
    """Every table plays to its end as fast as it is answered. Returns claims and seconds."""

    async def play(table):
        claims = 0
        while table.is_playing:
            await table.take_a_set()
            claims += 1
        return claims

    start = time.perf_counter()
    claims = sum(await asyncio.gather(*map(play, tables)))
    return claims, time.perf_counter() - start
