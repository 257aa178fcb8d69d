"""A large Swiss and a large arena from end to end, and what they cost other players."""

import asyncio
import json
import os
import statistics
import sys
import time
from contextlib import suppress
from subprocess import PIPE

from tests.benchmarks import targets
from tests.benchmarks.players import run, seat
from tests.benchmarks.sites import ROOT, fill, lay_tables, site

EVENTS = {
    "swiss": (1024, {"format": "swiss", "venue": "online"}),
    "arena": (500, {"format": "arena", "venue": "online"}),
    "watchers": (1024, {"format": "swiss", "venue": "table"}),
}
# The bystanders, who play all the while.
TABLES, GAMES_EACH, RATE = 60, 14, 40
QUIET_SECONDS = 6
SECONDS_TO_SPARE = 3
# What the countdown allows for each browser.
ARRIVAL_MS = int(os.environ.get("TERCET_ARRIVAL_MS", "50"))
# In an arena: the breather after a game, the wait for the next pairing, and the countdown.
BETWEEN_GAMES_SECONDS = 4 + 2 + 5
AFTER_THE_LAST_GAME_SECONDS = 8


def report(mode, options):
    for scene in [options.event] if options.event else EVENTS:
        entries, settings = EVENTS[scene]
        entries = options.entries or entries
        with site(mode, TERCET_ARRIVAL_MS=str(ARRIVAL_MS)) as server:
            plan = fill(server, "entering.enter", entries, settings)
            plan |= {"url": server.url, "workers": [each.pid for each in server.workers]}
            tables = (
                [] if scene == "watchers" else lay_tables(server, TABLES, games_each=GAMES_EACH)
            )
            seen = run(beside_bystanders(tables, scene, plan))
        print(f"Sockets that broke and were opened again: {seen['breaks']}")
        REPORTS[scene](Figures(mode, f"{entries:,}", seen))


async def beside_bystanders(tables, scene, plan):
    """What the field saw, and each of the bystanders' claims with its time and latency."""
    await seat(tables)
    claims, began = [], time.time()

    async def play(turn, table):
        while True:
            due = began + turn / RATE
            await asyncio.sleep(wait := due - time.time())
            claims.append((due, max(0, -wait) + await table.take_a_set()))
            turn += len(tables)

    async with asyncio.TaskGroup() as tasks:
        playing = [tasks.create_task(play(*each)) for each in enumerate(tables)]
        await asyncio.sleep(QUIET_SECONDS if tables else 0)
        field = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "tests.benchmarks.field", stdin=PIPE, stdout=PIPE, cwd=ROOT
        )
        try:
            answer, _ = await field.communicate(json.dumps([scene, plan]).encode())
        finally:
            with suppress(ProcessLookupError):
                field.kill()
        for task in playing:
            task.cancel()
    assert field.returncode == 0
    await asyncio.gather(*(table.leave() for table in tables))
    return json.loads(answer) | {"claims": claims, "quiet": (began, began + QUIET_SECONDS)}


class Figures:
    def __init__(self, mode, entries, seen):
        self.mode, self.entries, self.seen = mode, entries, seen

    def record(self, measure, figure, target, *, met):
        targets.record(measure, self.mode, figure, target, met=met)

    def games(self, number):
        return [visits[number] for visits in self.seen["visits"] if len(visits) > number]

    def round(self, name, number):
        start, visits = self.seen["starts"][number], self.games(number)
        countdown = 5 + len(visits) * ARRIVAL_MS // 1000
        took = max(each["dealt"] for each in visits) - start
        self.record(
            f"{name}: from the start until all have their cards",
            f"{took:.1f} s",
            f"{countdown} s of countdown + {SECONDS_TO_SPARE} s",
            met=took <= countdown + SECONDS_TO_SPARE,
        )
        self.in_time(name, visits)
        print(f"The last sat down after {max(each['seated'] for each in visits) - start:.1f} s")
        self.bystanders(f"the start of {name}", start, start + took)

    def in_time(self, name, visits):
        there = sum(each["was_in_time"] for each in visits)
        measure = f"{name}: at their table when the cards come"
        self.record(measure, f"{there:,} of {len(visits):,}", "all", met=there == len(visits))

    def bystanders(self, during, first, last, *, has_target=True):
        def latency(first, last):
            return cuts([1000 * took for at, took in self.seen["claims"] if first <= at <= last])

        (quiet_p50, quiet), (p50, p99) = latency(*self.seen["quiet"]), latency(first, last)
        print(f"A bystander's claim, p50: {p50:.1f} ms, and {quiet_p50:.1f} ms when quiet")
        measure, figure = f"a claim's p99 during {during}", f"{p99:.0f} ms, {p99 / quiet:.1f} ×"
        if has_target:
            self.record(measure, figure, "2 × quiet", met=p99 <= 2 * quiet)
        else:
            print(f"{measure}: {figure}")

    def standings(self, first, last):
        took = [1000 * seconds for asked, seconds in self.seen["pages"] if first <= asked <= last]
        p50, p99 = cuts(took)
        print(f"The event's page, {len(took)} times: p50 {p50:.0f} ms, p99 {p99:.0f} ms")

    def work(self):
        each = 1000 * self.seen["work"] / len(self.seen["visits"])
        print(f"Until the first deal, the web workers worked {each:.1f} ms for each entrant")


def report_swiss(figures):
    name, seen = f"a Swiss of {figures.entries}", figures.seen
    figures.round(name, 0)
    figures.work()
    ended = {each["game"]: each["ended"] for each in figures.games(0)}
    first, last = min(ended.values()), max(ended.values())
    print(f"{len(ended)} results came in {last - first:.0f} s")
    figures.standings(first, seen["starts"][1])
    p50, p99 = cuts([at - ended[game] for game, at in seen["shown"] if game in ended])
    print(f"An open overview showed a result after: p50 {p50:.1f} s, p99 {p99:.1f} s")
    figures.bystanders("its games", first, last, has_target=False)
    figures.bystanders(f"the end of a round of {name}", last, last + AFTER_THE_LAST_GAME_SECONDS)
    figures.round(f"round 2 of {name}", 1)


def report_arena(figures):
    name, seen = f"an arena of {figures.entries}", figures.seen
    figures.round(name, 0)
    figures.work()
    most, stopped = BETWEEN_GAMES_SECONDS + SECONDS_TO_SPARE, seen["stopped"]
    # Whoever still waits at the end counts too, if they have had the time to be dealt.
    waits = [
        ((visits[1]["dealt"] if visits[1:] else 0) or stopped) - visits[0]["ended"]
        for visits in seen["visits"]
        if 0 < visits[0]["ended"] < stopped - most
    ]
    p95 = statistics.quantiles(waits, n=20, method="inclusive")[-1]
    figures.record(
        f"{name}: from a game's end to the next deal, p95",
        f"{p95:.1f} s",
        f"{BETWEEN_GAMES_SECONDS} s of waits + {SECONDS_TO_SPARE} s",
        met=p95 <= most,
    )
    figures.in_time(f"{name}, paired again", [each for each in figures.games(1) if each["seated"]])
    first = min(each["ended"] for each in figures.games(0) if each["ended"])
    figures.bystanders("its pairing again", first, stopped, has_target=False)


def report_watchers(figures):
    seen = figures.seen
    assert seen["received"] > 10_000 * len(seen["visits"]), "The standings were not sent."
    print(
        f"While results are entered, the web workers use {seen['alone']:.0%} of a core, and "
        f"{seen['watched']:.0%} with {figures.entries} watching, who are sent "
        f"{seen['received'] / seen['seconds'] / 1e6:.1f} MB a second"
    )


def cuts(figures):
    """The p50 and the p99."""
    hundredths = statistics.quantiles(figures, n=100, method="inclusive")
    return hundredths[49], hundredths[98]


REPORTS = {"swiss": report_swiss, "arena": report_arena, "watchers": report_watchers}
