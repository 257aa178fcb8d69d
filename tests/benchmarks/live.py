"""A claim's latency, claims a second and memory, beside the floor's."""

import asyncio
import statistics
from functools import partial

import psutil

from tests.benchmarks import targets
from tests.benchmarks.players import RATE, Table, at_a_steady_rate, flat_out, run, seat
from tests.benchmarks.sites import lay_tables, memory, site

TABLES = 500
STEADY_SECONDS = 10
FLAT_OUT_SECONDS = 30
GAMES_EACH = 8
# Beside the floor: so many times its p50 at most, and such a share of its claims a second.
TARGETS = {"default": (3, 0.3), "scaled": (10, 0.2)}

_ROW = (
    "{:<16} p50 {:5.2f} ms   p99 {:5.1f} ms   most {:5.0f} claims/s   {:3.0f} kB a socket   "
    "{:4.1f}% stolen"
).format


async def measure(server, tables):
    before = memory(server)
    await seat(tables)
    psutil.cpu_times_percent()
    p50, p99 = await at_a_steady_rate(tables, STEADY_SECONDS)
    each = (memory(server) - before) / (4 * len(tables)) / 1000
    most = await flat_out(tables, FLAT_OUT_SECONDS)
    # What a virtual machine's host gave to others meanwhile, which explains most slow runs.
    stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
    await asyncio.gather(*(table.leave() for table in tables))
    return p50, p99, most, each, stolen


def one_run(mode, rated):
    with site(mode) as server:
        if mode == "floor":
            tables = [Table(server.url, [None] * 4, [number]) for number in range(TABLES)]
        else:
            tables = lay_tables(server, TABLES, games_each=GAMES_EACH, rated=rated)
        return run(measure(server, tables))


def report(mode, options):
    print(f"{4 * TABLES} sockets at tables of four; latency at {RATE} claims a second")
    runs = {"floor": [], mode: []}
    for number in range(1, options.runs + 1):
        for name, figures in runs.items():
            figures.append(one_run(name, options.rated))
            print(_ROW(f"{name}, run {number}", *figures[-1]), flush=True)
    floor, own = (list(map(statistics.median, zip(*each, strict=True))) for each in runs.values())
    print(_ROW("floor, median", *floor), _ROW(f"{mode}, median", *own), sep="\n")
    (p50, _, most, each, _), (slowest, least) = own, TARGETS[mode]
    times, share = p50 / floor[0], most / floor[2]
    latency = f"{p50:.1f} ms, {times:.1f} ×"
    record = partial(targets.record, mode=mode)
    record(
        "a claim to four players, p50",
        figure=latency,
        target="3 ×; scaled 10 ×",
        met=times <= slowest,
    )
    record(
        "durable claims a second",
        figure=f"{most:,.0f}, {share:.0%}",
        target="30%; scaled 20%",
        met=share >= least,
    )
    record("memory for a socket", figure=f"{each:.0f} kB", target="30 kB", met=each <= 30)
