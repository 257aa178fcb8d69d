"""Kills each process in turn, and starts it again as the units in deploy/systemd would."""

import asyncio
import random
import statistics
import time
from bisect import bisect
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

import psutil
import redis

from config.hosting.tasks import HEARTBEAT_KEY, HEARTBEAT_LASTS_SECONDS
from tests.benchmarks.soak import processes
from tests.benchmarks.soak.people import PATIENCE_SECONDS
from tests.support.services import wait_until

RESTART_AFTER_SECONDS = 2
REST_SECONDS = 4


class Recovery(NamedTuple):
    """In seconds. The first two count from the kill."""

    healthy: float
    every_table_played: float
    longest_wait_for_an_answer: float


async def in_rounds(server, ledger, end):
    """Whole rounds, and at least one. Returns the recoveries by process."""
    recoveries = defaultdict(list)
    while not recoveries or time.monotonic() < end:
        for name, process in processes.of(server).items():
            recoveries[name].append(await asyncio.to_thread(_try, server, ledger, name, process))
            await asyncio.sleep(random.uniform(0.5, 1) * REST_SECONDS)
    return recoveries


def _try(server, ledger, name, process):
    ledger.longest_wait, killed_at = 0, time.monotonic()
    dead_at = _kill_and_restart(server, name, process)
    wait_until(server.is_ready, PATIENCE_SECONDS, every=0.2)
    if server.celery:
        # The health check takes a heartbeat from before the kill for a sign of life.
        wait_until(lambda: _last_heartbeat(server) > dead_at, PATIENCE_SECONDS, every=0.2)
    healthy_at = time.monotonic()
    tables = list(ledger.played_at.values())
    wait_until(lambda: all(moves[-1] > dead_at for moves in tables), PATIENCE_SECONDS)
    played_at = max(moves[bisect(moves, dead_at)] for moves in tables)
    return Recovery(healthy_at - killed_at, played_at - killed_at, ledger.longest_wait)


def _kill_and_restart(server, name, process):
    """Returns a moment at which it was dead, and what it had sent before had arrived."""
    if name.startswith("web worker"):
        return _let_the_supervisor_replace(server, process)
    # Once a unit's main process has gone, systemd kills the rest.
    for each in [process, *process.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            each.kill()
    time.sleep(RESTART_AFTER_SECONDS)
    dead_at = time.monotonic()
    match name:
        case "server" | "supervisor":
            server.process.wait()
            server.start()
        case "Celery's worker" | "beat":
            place = [each.pid for each in server.beside].index(process.pid)
            server.beside[place].wait()
            server.start_beside(server.beside[place].args[-1])
            server.beside[place] = server.beside.pop()
        case "Redis":
            server.redis.process.wait()
            server.redis.start()
        case "PostgreSQL":
            wait_until(lambda: not process.is_running())
            server.postgres.start()
    return dead_at


def _let_the_supervisor_replace(server, worker):
    others = set(server.workers) - {worker}
    worker.kill()
    wait_until(lambda: not worker.is_running(), PATIENCE_SECONDS)
    dead_at = time.monotonic()

    def is_serving(process):
        return any(
            each.raddr and each.laddr.port == server.port for each in process.net_connections()
        )

    wait_until(
        lambda: any(map(is_serving, set(server.workers) - others)), PATIENCE_SECONDS, every=0.2
    )
    return dead_at


def _last_heartbeat(server):
    with redis.Redis.from_url(server.env["REDIS_URL"]) as client:
        left = max((client.pttl(key) for key in client.keys(f"*{HEARTBEAT_KEY}")), default=0)
    return time.monotonic() - HEARTBEAT_LASTS_SECONDS + left / 1000


def report(recoveries):
    print("Seconds after a kill: the median, and the most")
    for name, own in recoveries.items():
        figures = (
            f"{field.replace('_', ' ')} {statistics.median(values):4.1f}, {max(values):4.1f}"
            for field, values in zip(Recovery._fields, zip(*own, strict=True), strict=True)
        )
        print(f"{name:<16} {len(own):2} kills", *figures, sep="   ", flush=True)
