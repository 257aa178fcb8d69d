"""What people who are only online, or watching the lobby, cost the players."""

import asyncio
import json
import statistics
import sys
import time
from contextlib import asynccontextmanager
from itertools import cycle
from random import Random
from subprocess import PIPE

from tests.benchmarks.players import at_a_steady_rate, run, seat
from tests.benchmarks.sites import ROOT, fill, lay_tables, site

FOLLOWS = 10
# Both of the lobby's lists are full.
LISTED = 30
# So short that no game ends.
SECONDS = 7
# Somebody who has left is still online for five seconds.
SETTLE_SECONDS = 6


@asynccontextmanager
async def bystanders(server, online, readers):
    """The first have a personal socket. Of the readers, half are on each page."""
    pages = cycle(["lobby/?page=home", "lobby/?page=lobby"])
    sockets = [("me/?waiting=1", token) for token in online]
    sockets += zip(pages, readers, strict=False)
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.benchmarks.bystanders", stdin=PIPE, stdout=PIPE, cwd=ROOT
    )
    try:
        plan = {"url": server.url.replace("http", "ws"), "sockets": sockets}
        process.stdin.write(json.dumps(plan).encode() + b"\n")
        assert await process.stdout.readline() == b"ready\n"
        await asyncio.sleep(3)
        yield
    finally:
        process.stdin.close()
        parts = await process.stdout.read()
    assert await process.wait() == 0
    # Each reader gets four parts on connecting.
    assert int(parts) >= len(readers) * (4 + SECONDS / 4), "The lobby was not busy."


async def compare_claims(server, tables, tokens):
    """With and without in turn, so that a machine that drifts affects both alike."""
    without, beside, readers = [], [], tokens[: len(tokens) // 10]
    # Or the few games that the lobby lists would all move in the same moment.
    tables = Random(0).sample(tables, len(tables))
    rate = len(tables) * 2 // 5

    async def measure(name, figures):
        p50, p99 = await at_a_steady_rate(tables, SECONDS, rate)
        print(f"{name:<8} p50 {p50:5.2f} ms   p99 {p99:5.1f} ms", flush=True)
        figures.append(p50)

    print(
        f"{rate} claims a second, with and without {len(tokens)} personal sockets "
        f"and {len(readers)} readers of the lobby"
    )
    await measure("without", without)
    for _ in range(2):
        async with bystanders(server, tokens, readers):
            assert server.nobody().get("site/").json()["online"] == len(tokens)
            await measure("with", beside)
        await asyncio.sleep(SETTLE_SECONDS)
        await measure("without", without)
    print(f"They change p50 by {statistics.mean(beside) / statistics.mean(without) - 1:+.0%}")


async def compare_sizes(server, tables, tokens):
    """A few claims keep the lists changing. Each reader is online too, and follows others."""

    def used():
        return sum(sum(worker.cpu_times()[:2]) for worker in server.workers)

    async def share_of_a_core():
        before, start = used(), time.perf_counter()
        await at_a_steady_rate(tables[-LISTED:], SECONDS, rate=4)
        return (used() - before) / (time.perf_counter() - start)

    alone, costs = await share_of_a_core(), []
    for size in len(tokens) // 8, len(tokens) // 2:
        async with bystanders(server, tokens[:size], tokens[:size]):
            costs.append(await share_of_a_core() - alone)
        print(f"A lobby of {size} takes {costs[-1]:.1%} of a core", flush=True)
    print(f"Four times the people cost {costs[1] / costs[0]:.1f} × as much; the square is 16 ×")


async def measure(server, tables, tokens):
    await seat(tables)
    await compare_claims(server, tables, tokens)
    await compare_sizes(server, tables, tokens)
    await asyncio.gather(*(table.leave() for table in tables))


def report(mode, options):
    with site(mode) as server:
        tokens = fill(server, "filling.befriend", options.people, FOLLOWS, LISTED)
        run(measure(server, lay_tables(server, options.people // 4), tokens))
