"""Races between players who are far apart: through a delaying TCP proxy, or simulated."""

import asyncio
import json
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from random import Random

from websockets.asyncio.client import connect

from config.realtime.round_trips import SAMPLES_KEPT, RoundTrips
from games.rules import commands, lag
from tests.support.cards import first_set
from tests.support.clients import command
from tests.support.table import Table

CAP_MS = 250


def ping(socket):
    socket.write({"type": "ping"})
    return socket.next("pong")["probe"]


def seem_far(socket, seconds):
    """Returns once the server has dealt with three slow echoes."""
    probes = [ping(socket) for _ in range(3)]
    time.sleep(seconds)
    for probe in probes:
        socket.write({"type": "echo", "probe": probe})
    ping(socket)


@asynccontextmanager
async def delaying_proxy(port, round_trip_ms):
    """Gives a port that leads to `port`, with half of the round trip added in each direction."""
    loop = asyncio.get_running_loop()

    async def carry(source, sink):
        with suppress(ConnectionError):
            while chunk := await source.read(65536):
                loop.call_later(round_trip_ms / 2000, sink.write, chunk)
        await asyncio.sleep(round_trip_ms / 2000)
        sink.close()

    async def serve(from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(from_client, to_server), carry(from_server, to_client))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as proxy:
        yield proxy.sockets[0].getsockname()[1]


def race(server, round_trips_ms, thinking_ms, *, sets, echoes=True):
    """Each player claims the same set, so long after seeing it. Returns how many each took."""
    taken = Counter()
    while (left := sets - taken.total()) > 0:
        host, *others = players = server.guests(len(round_trips_ms))
        game = host.open()
        for other in others:
            other.send(game, "join")
        seats = list(zip(players, round_trips_ms, thinking_ms, strict=True))
        asyncio.run(asyncio.wait_for(_play(server, game, seats, left, echoes), 120))
        taken.update(dict(enumerate(each["sets"] for each in host.view(game)["players"])))
    return [taken[seat] for seat in range(len(round_trips_ms))]


async def _play(server, game, seats, sets, echoes):
    async with AsyncExitStack() as stack:
        sockets = []
        for player, round_trip_ms, _ in seats:
            port = await stack.enter_async_context(delaying_proxy(server.port, round_trip_ms))
            url = f"ws://127.0.0.1:{port}/ws/games/{game}/"
            opening = connect(url, additional_headers=player.headers, proxy=None)
            sockets.append(await stack.enter_async_context(opening))
        if echoes:
            await asyncio.gather(*map(_be_measured, sockets))
        await sockets[0].send(json.dumps(command("start")))
        await asyncio.gather(
            *(
                _claim_sets(socket, thinking_ms, sets, echoes)
                for socket, (_, _, thinking_ms) in zip(sockets, seats, strict=True)
            )
        )


async def _be_measured(socket):
    for _ in range(4):
        await socket.send('{"type": "ping"}')
        while (message := json.loads(await socket.recv()))["type"] != "pong":
            pass
        await _echo(socket, message)


async def _echo(socket, pong):
    await socket.send(json.dumps({"type": "echo", "probe": pong["probe"]}))


async def _claim_sets(socket, thinking_ms, sets, echoes):
    async def think(table):
        await asyncio.sleep(thinking_ms / 1000)
        await socket.send(json.dumps(command("claim", cards=first_set(table))))
        await socket.send('{"type": "ping"}')

    async with asyncio.TaskGroup() as thoughts:
        async for text in socket:
            message = json.loads(text)
            if message["type"] == "pong" and echoes:
                await _echo(socket, message)
            elif message["type"] == "update" and (view := message["game"])["started_at"]:
                if view["ended_at"] or sum(each["sets"] for each in view["players"]) >= sets:
                    return
                thoughts.create_task(think(view["table"]))


def simulate(round_trips_ms, *, jitter_ms=(0, 0), stalling_ms=(0, 0), cap_ms=CAP_MS, races=20_000):
    """The second player's share of the sets, against an equal, with the real figures and holds.

    Both think for a log-normal time about 1.2 s. Every round trip gains an exponential delay with
    the mean `jitter_ms`, and `stalling_ms` is added to echoes alone.
    """
    chance, game = Random(21), Table().game
    meters, won = [RoundTrips(), RoundTrips()], 0

    def round_trip(seat):
        return round_trips_ms[seat] + jitter_ms[seat] * chance.expovariate(1)

    for number in range(-SAMPLES_KEPT, races):
        now, arrivals = 5 * number, []
        for seat, meter in enumerate(meters):
            took = (round_trip(seat) + stalling_ms[seat]) / 1000
            meter.take_echo(meter.new_probe(now - took), now)
            report = commands.ReportLag(0, meter.usual_ms(now), cap_ms)
            game = lag.with_report(game, seat, report, 1000 * now)
        for seat in (0, 1):
            thinking_ms = 1200 * chance.lognormvariate(0, 0.15)
            arrivals.append(thinking_ms + round_trip(seat) + lag.hold_ms(game, seat))
        won += number >= 0 and arrivals[1] < arrivals[0]
    return won / races
