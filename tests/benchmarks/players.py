"""Tables of players who play real classic games over real sockets."""

import asyncio
import gc
import statistics
import time
from itertools import count

import uvloop
from msgspec import json
from websockets.asyncio.client import connect

from games.rules.matching import find_sets
from games.rules.ruleset import Rules
from tests.support.cards import face_up

CLASSIC = Rules()
RATE = 200
GIVE_UP_SECONDS = 600


class Table:
    """It plays its games, which are already dealt, one after another."""

    def __init__(self, url, tokens, games):
        self.url = url.replace("http", "ws")
        self.tokens = tokens
        self.games = games
        self.sockets = []
        self.ids = count()
        self.view = None

    async def open_socket(self, token, **options):
        socket = await connect(
            f"{self.url}/ws/games/{self.games[0]}/",
            additional_headers={"Authorization": f"Bearer {token}"} if token else {},
            compression=None,
            ping_interval=None,
            open_timeout=60,
            proxy=None,
            **options,
        )
        self.view = json.decode(await socket.recv(decode=False))["game"]
        return socket

    async def sit_down(self):
        self.sockets = [await self.open_socket(token) for token in self.tokens]

    async def take_a_set(self):
        """Returns the seconds from sending the claim until every socket has the new table."""
        if self.view["status"] != "playing":
            await self.leave()
            del self.games[0]
            await self.sit_down()
        cards = next(find_sets(CLASSIC, face_up(self.view["table"])))
        sender, sent = self.sockets[self.view["seq"] % 4], time.perf_counter()
        claim = {"id": str(next(self.ids)), "type": "claim", "cards": cards}
        await sender.send(json.encode(claim), text=True)
        messages = [json.decode(await sender.recv(decode=False)) for _ in range(2)]
        result, update = sorted(messages, key=lambda message: message["type"])
        assert result["outcome"] == "ok", result
        for socket in self.sockets:
            if socket is not sender:
                assert b'"seq":%d,' % result["seq"] in await socket.recv(decode=False)
        self.view = update["game"]
        return time.perf_counter() - sent

    async def leave(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))


async def seat(tables):
    for first in range(0, len(tables), 25):
        await asyncio.gather(*(table.sit_down() for table in tables[first : first + 25]))


async def at_a_steady_rate(tables, seconds, rate=RATE):
    """Claims go out on schedule, answered or not. Returns the latency's p50 and p99 in ms."""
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
    cuts = statistics.quantiles(
        [s * 1000 for each in played for s in each], n=100, method="inclusive"
    )
    return cuts[49], cuts[98]


async def flat_out(tables, seconds):
    """Every table plays as fast as it is answered. Returns claims a second."""

    async def play(table):
        claims = 0
        while time.perf_counter() < start + seconds:
            await table.take_a_set()
            claims += 1
        return claims

    start = time.perf_counter()
    return sum(await asyncio.gather(*map(play, tables))) / (time.perf_counter() - start)


def run(measurement):
    """The players' own garbage collection would be counted as the server's delay."""
    gc.collect()
    gc.disable()
    try:
        return uvloop.run(asyncio.wait_for(measurement, GIVE_UP_SECONDS))
    finally:
        gc.enable()
