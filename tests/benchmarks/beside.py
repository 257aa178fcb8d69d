"""A claim's p99 beside each kind of heavy work, against that of the quiet turns in between."""

import asyncio
import re
import socket
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from copy import copy
from itertools import count
from multiprocessing import get_context
from subprocess import PIPE

from tests.benchmarks import heavy_work, targets
from tests.benchmarks.heavy_work import CLIENTS, NAMES, PEOPLE, for_each, repeat
from tests.benchmarks.players import RATE, run, seat
from tests.benchmarks.sites import ROOT, fill, lay_tables, site
from tests.support.clients import Caller
from tests.support.events import Desk
from tests.support.server import environment

GAMES = 10_000
TABLES = 500
QUIET_SECONDS = 3
JOB_SECONDS = 6
ROSTERS = 8
ROUNDS = 2
ENTRANTS = 1024
STUCK_SOCKETS = 50
QUICK_PAGES = ("/rankings/", "/healthz")
TARGET = 2
STUCK_JOB = f"{STUCK_SOCKETS} sockets have stopped reading"


class Jobs:
    """Each returns the seconds that the job took, each time."""

    def __init__(self, server, pool, wanted):
        self.wanted = wanted
        self.server, self.url, self.pool = server, server.url, pool
        made = fill(server, "heavy_filling.people", PEOPLE)
        self.names, self.token, self.game = made["names"], made["token"], made["first_game"]
        organiser = Caller(server.http, self.token)
        self.open_events = [Desk(organiser).id for _ in range(ROSTERS)]
        self.full_events = [Desk(organiser, venue="online").id for _ in range(ROUNDS)]
        fill(server, "heavy_filling.enter", self.full_events, ENTRANTS)
        self.slow_page = f"/tournaments/{self.full_events[0]}/desk/"
        self.watcher, self.stuck = None, []

    def elsewhere(self, *call):
        return asyncio.wrap_future(self.pool.submit(*call))

    def by_name(self):
        """The round is last, since its games go on to time out."""
        jobs = {
            f"{PEOPLE} people log in": self.log_in,
            "an export runs": self.export,
            "a backup runs": self.back_up,
            f"{CLIENTS} clients fetch the slowest page": self.crowd_a_page,
            STUCK_JOB: self.stay_stuck,
            f"a roster of {NAMES:,} is entered": self.enter_rosters,
            f"a game is voided on a ladder of {GAMES:,}": self.void,
            f"a round of {ENTRANTS:,} starts": self.start_rounds,
        }
        return {name: job for name, job in jobs.items() if re.search(self.wanted, name)}

    async def warm_up(self):
        """Nobody's imports are part of a job."""
        await self.elsewhere(heavy_work.log_in_together, self.url, self.names[:4])
        await self.browse(2, seconds=1)
        code = "from tests.benchmarks import heavy_filling; heavy_filling.watch_a_replay()"
        self.watcher = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", f"import django; django.setup(); {code}"),
            env=environment(
                self.server.folder, DJANGO_SETTINGS_MODULE="config.settings", **self.server.env
            ),
            cwd=ROOT,
            stdout=PIPE,
        )
        assert await self.watcher.stdout.readline() == b"ready\n"

    def log_in(self):
        return self.elsewhere(repeat, JOB_SECONDS, heavy_work.log_in_together, self.url, self.names)

    def export(self):
        return self.elsewhere(repeat, JOB_SECONDS, heavy_work.export, self.url, GAMES)

    def back_up(self):
        where = self.server.folder, self.server.env
        return self.elsewhere(repeat, JOB_SECONDS, heavy_work.back_up, *where)

    def browse(self, clients, seconds=JOB_SECONDS):
        plan = self.url, self.names[0], seconds, self.slow_page, clients, QUICK_PAGES
        return self.elsewhere(heavy_work.browse, *plan)

    async def crowd_a_page(self):
        times, _ = await self.browse(CLIENTS)
        return times

    def enter_rosters(self):
        job = heavy_work.enter_a_roster, self.url, self.token
        return self.elsewhere(for_each, self.open_events, *job)

    def start_rounds(self):
        job = heavy_work.start_a_round, self.url, self.token, ENTRANTS
        return self.elsewhere(for_each, self.full_events, *job)

    async def void(self):
        began = time.monotonic()
        await self.elsewhere(heavy_work.void, self.url, self.names[0], self.game)
        assert await self.watcher.wait() == 0
        return [time.monotonic() - began]

    async def prepare(self, name, tables):
        if name == STUCK_JOB:
            self.stuck = [await self._stuck_spectator(table) for table in tables[:STUCK_SOCKETS]]

    async def stay_stuck(self):
        await asyncio.sleep(JOB_SECONDS)
        for spectator in self.stuck:
            spectator.transport.abort()
        return []

    async def _stuck_spectator(self, table):
        """One who has asked for more updates than the way to them can hold."""
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        narrow.connect(("127.0.0.1", self.server.port))
        # A table of its own, since opening a socket replaces the table's view.
        spectator = await copy(table).open_socket(None, sock=narrow, max_queue=1)
        for _ in range(300):
            await spectator.send('{"type": "ping", "seq": -1}')
        await asyncio.sleep(0.1)
        return spectator


async def play_during(tables, work, rate):
    """Claims go out on schedule until the work is done. Returns their ms, and the work's result.

    Without a `rate`, each table plays as fast as it is answered.
    """
    work, latencies, start = asyncio.ensure_future(work), [], time.perf_counter()

    async def play(index, table):
        for number in count(index, len(tables)):
            wait = start + number / rate - time.perf_counter() if rate else 0
            await asyncio.wait([work], timeout=max(0, wait))
            if work.done():
                return
            # A table still busy at its turn has kept its player waiting, which counts.
            latencies.append(1000 * (max(0, -wait) + await table.take_a_set()))

    await asyncio.gather(*(play(index, table) for index, table in enumerate(tables)))
    return latencies, work.result()


async def play_through(tables, work):
    """For a job that may outlast the games. The claims are not timed while those are changed."""
    work, latencies = asyncio.ensure_future(work), []

    async def spell():
        while not work.done() and all(table.view["deck_left"] for table in tables):
            await asyncio.wait([work], timeout=0.5)

    while True:
        latencies += (await play_during(tables, spell(), RATE))[0]
        if work.done():
            return latencies, work.result()
        await change_games(tables)


async def change_games(tables):
    """All these games would end in the same few seconds, which is a job of its own."""
    await asyncio.gather(*(table.leave() for table in tables))
    for table in tables:
        del table.games[0]
    await seat(tables)


def cuts(latencies):
    each = statistics.quantiles(latencies, n=100, method="inclusive")
    return each[49], each[98]


def say(name, latencies, times=()):
    took = f"   {len(times)} × {statistics.median(times):.2f} s" if times else ""
    row = "{:<40} {:5} claims   p50 {:5.1f} ms   p99 {:5.1f} ms   most {:4.0f} ms{}"
    print(row.format(name, len(latencies), *cuts(latencies), max(latencies), took), flush=True)


async def compare_claims(mode, tables, jobs):
    quiet, beside = [], {}
    for name, job in jobs.by_name().items():
        if min(table.view["deck_left"] for table in tables) < 30:
            await change_games(tables)
        latencies, _ = await play_during(tables, asyncio.sleep(QUIET_SECONDS), RATE)
        say("quiet", latencies)
        quiet.append(cuts(latencies)[1])
        await jobs.prepare(name, tables)
        beside[name], times = await play_through(tables, job())
        say(name, beside[name], times)
    for name, latencies in beside.items():
        p99 = cuts(latencies)[1]
        # The median turn, or one stall in a quiet turn would excuse every job.
        ratio = p99 / statistics.median(quiet)
        figure, target = f"{p99:.0f} ms, {ratio:.1f} ×", f"{TARGET} × quiet"
        targets.record(f"a claim's p99 while {name}", mode, figure, target, met=ratio <= TARGET)


async def compare_pages(mode, jobs):
    (_, quiet), (slow, beside) = [await jobs.browse(n, seconds=4) for n in (0, 1)]
    _, crowded = await jobs.browse(CLIENTS, seconds=4)
    print(f"The slow page takes {1000 * statistics.median(slow):.0f} ms")
    for path, alone, one, many in zip(QUICK_PAGES, quiet, beside, crowded, strict=True):
        print(f"{path}, p95: {alone:.0f} ms alone, {many:.0f} ms beside {CLIENTS} slow pages")
        figure, met = f"{one:.0f} ms, {one / alone:.1f} ×", one <= TARGET * alone
        targets.record(
            f"`{path}` beside a slow page, p95", mode, figure, f"{TARGET} × quiet", met=met
        )


async def time_jobs_flat_out(tables, jobs):
    for name, job in jobs.by_name().items():
        await jobs.prepare(name, tables)
        began = time.monotonic()
        latencies, times = await play_during(tables, job(), None)
        say(name, latencies, times)
        print(f"{len(latencies) / (time.monotonic() - began):.0f} claims a second meanwhile")


async def measure(mode, tables, jobs, flat_out):
    await jobs.warm_up()
    try:
        await compare_pages(mode, jobs)
        await seat(tables)
        if flat_out:
            await time_jobs_flat_out(tables, jobs)
        else:
            await compare_claims(mode, tables, jobs)
        await asyncio.gather(*(table.leave() for table in tables))
    finally:
        if jobs.watcher.returncode is None:
            jobs.watcher.kill()


def report(mode, options):
    with site(mode) as server, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        server.stop()
        fill(server, "filling.play")
        fill(server, "filling.multiply", GAMES)
        server.start()
        jobs = Jobs(server, pool, options.jobs)
        tables = lay_tables(server, TABLES, games_each=60 if options.flat_out else 10)
        run(measure(mode, tables, jobs, options.flat_out))
