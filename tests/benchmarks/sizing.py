"""What people in browsers cost each process, at the pace of real play. See docs/hosting.md."""

import asyncio
import random
import statistics
import time
import uuid
from contextlib import AsyncExitStack, suppress
from types import SimpleNamespace

import httpx
import psutil

from games.rules.matching import find_sets
from tests.benchmarks.players import CLASSIC, run
from tests.benchmarks.sites import fill, memory, site
from tests.benchmarks.soak import processes
from tests.benchmarks.soak.ledger import Ledger
from tests.benchmarks.soak.links import Link
from tests.support.cards import face_up

PLAYERS = 1000
SECONDS_A_SET = 5
SECONDS = 60
# A classic game has about 24. The first begins somewhere in the middle, so games end all the time.
SETS_AT_MOST = 22


class Seat(Link):
    def __init__(self, town, person, game):
        super().__init__(town, person, f"/ws/games/{game}/?connections=1&lag=1&chat=1")
        self.view, self._changed = None, asyncio.Event()

    def ping(self):
        return {"type": "ping", "seq": self.view["seq"] if self.view else 0}

    def hear(self, message):
        super().hear(message)
        if message["type"] == "update":
            self.view = message["game"]
            self._changed.set()

    async def see(self, seq):
        while not self.view or self.view["seq"] < seq:
            self._changed.clear()
            await self._changed.wait()


async def take_a_set(seats):
    seat, sent = random.choice(seats), time.perf_counter()
    cards = next(find_sets(CLASSIC, face_up(seat.view["table"])))
    seq = seat.view["seq"] + 1
    await seat.write({"id": uuid.uuid4().hex[:14], "type": "claim", "cards": cards})
    for each in seats:
        await each.see(seq)
    return time.perf_counter() - sent


async def play(town, table):
    """Each game is a new page for each player, with the game's socket and their own."""
    people = [SimpleNamespace(headers=headers, lag=0) for headers in table["headers"]]
    for game in table["games"]:
        async with AsyncExitStack() as pages:
            seats = []
            async with town.door:
                for person in people:
                    (
                        await town.http.get(f"/games/{game}/", headers=person.headers)
                    ).raise_for_status()
                    await pages.enter_async_context(Link(town, person, "/ws/me/?waiting=1", 25))
                    seats.append(await pages.enter_async_context(Seat(town, person, game)))
                await asyncio.gather(*(seat.see(0) for seat in seats))
                if game == table["games"][0]:
                    for _ in range(random.randrange(SETS_AT_MOST)):
                        await take_a_set(seats)
                    town.seated += len(people)
            while seats[0].view["status"] == "playing":
                await asyncio.sleep(random.uniform(0, 2 * SECONDS_A_SET))
                if town.seated == PLAYERS:
                    town.waits.append(await take_a_set(seats))
            town.games_ended += 1


def processor_seconds(process):
    """With its children, such as PostgreSQL's for each connection."""
    total = sum(process.cpu_times()[:4])
    for child in process.children():
        with suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:2])
    return total


async def measure(server, tables):
    parts = {name: each for name, each in processes.of(server).items() if "web" not in name}
    town = SimpleNamespace(url=server.url, ledger=Ledger(), door=asyncio.Semaphore(10), seated=0)
    town.waits, town.games_ended, idle = [], 0, memory(server)
    async with (
        httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=60) as town.http,
        asyncio.TaskGroup() as tasks,
    ):
        playing = [tasks.create_task(play(town, table)) for table in tables]
        while town.seated < PLAYERS:  # noqa: ASYNC110
            await asyncio.sleep(1)
        before = {name: processor_seconds(each) for name, each in parts.items()}
        await asyncio.sleep(SECONDS)
        for name, each in parts.items():
            share = (processor_seconds(each) - before[name]) / SECONDS
            print(f"{name.replace('supervisor', 'web workers'):<16} {share:4.0%} of a core")
        cuts = statistics.quantiles([1000 * wait for wait in town.waits], n=100)
        print(f"{len(town.waits)} claims: p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.0f} ms")
        print(f"{town.games_ended} games ended")
        each_player = (memory(server) - idle) / PLAYERS / 1000
        print(f"web workers: {idle / 1e6:.0f} MB idle, and {each_player:.0f} kB for each player")
        assert not town.ledger.faults, town.ledger.faults
        for task in playing:
            task.cancel()


def report(mode, options):
    print(f"{PLAYERS} players in browsers, at rated tables of four; a set every {SECONDS_A_SET} s")
    with site(mode) as server:
        run(measure(server, fill(server, "filling.deal_in_browsers", PLAYERS // 4, server.url)))
