"""A claim's latency, and claims a second, on a real server."""

import asyncio
import resource
import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path

import uvloop

from tests.benchmarks.players import Table, at_a_steady_rate, flat_out
from tests.support import services
from tests.support.clients import Caller
from tests.support.server import Server

RATE = 200
STEADY_SECONDS = 10
GIVE_UP_SECONDS = 300


def lay_tables(server, sockets):
    names = [f"player{number}" for number in range(sockets)]
    tokens = server.run("adduser", *names, "--token").split()[1::2]
    fours = [tokens[first : first + 4] for first in range(0, sockets, 4)]
    games = [Caller(server.http, four[0]).open() for four in fours]
    url = server.url.replace("http", "ws")
    return [Table(f"{url}/ws/games/{game}/", four) for game, four in zip(games, fours, strict=True)]


async def measure(tables):
    async with asyncio.timeout(GIVE_UP_SECONDS):
        for first in range(0, len(tables), 25):
            await asyncio.gather(*(table.sit_down() for table in tables[first : first + 25]))
        latencies = await at_a_steady_rate(tables, RATE, STEADY_SECONDS)
        claims, seconds = await flat_out(tables)
        await asyncio.gather(*(table.leave() for table in tables))
    percentiles = statistics.quantiles(latencies, n=100)
    return percentiles[49] * 1000, percentiles[98] * 1000, claims / seconds


def run(mode, sockets):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tercet-bench-")))
        options = {}
        if mode == "scaled":
            database = stack.enter_context(services.postgres()).new_database()
            redis = stack.enter_context(services.redis()).new_database()
            options = {"env": {"DATABASE_URL": database, "REDIS_URL": redis}, "workers": 2}
        server = stack.enter_context(Server(folder, **options))
        return uvloop.run(measure(lay_tables(server, sockets)))


def report(modes, sockets, run_count):
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (sockets + 256, hard))

    print(f"{sockets} sockets at tables of four; latency at {RATE} claims a second")
    row = "{:<8} {:<7} p50 {:6.1f} ms   p99 {:6.1f} ms   most {:5.0f} claims/s".format
    for mode in modes:
        try:
            runs = []
            for number in range(1, run_count + 1):
                runs.append(run(mode, sockets))
                print(row(mode, f"run {number}", *runs[-1]), flush=True)
            print(row(mode, "median", *map(statistics.median, zip(*runs, strict=True))))
        except services.MissingProgramError as error:
            print(f"{mode}: skipped. {error}")
