"""Mixed play for a long time, with kills at the end. Memory must stay flat, and nothing be lost."""

import asyncio
import re
import time
from collections import Counter

import uvloop

from tests.benchmarks import targets
from tests.benchmarks.sites import site
from tests.benchmarks.soak import audit, kills, memory, tables, visitors
from tests.benchmarks.soak.ledger import Ledger
from tests.benchmarks.soak.people import Town

# Memory is judged on processes that have lived long, so the kills come last.
SHARE_FOR_KILLS = 1 / 6
VISITORS_A_TABLE = 4
MOST_SHOWN = 20


async def soak(server, mode, town, options):
    seconds, closing = options.minutes * 60, asyncio.Event()
    end = time.monotonic() + seconds
    async with asyncio.TaskGroup() as load:
        for number in range(options.tables):
            load.create_task(tables.keep_playing(town, number, closing))
        for _ in range(options.tables * VISITORS_A_TABLE):
            load.create_task(visitors.keep_visiting(town, closing))
        memory.report(mode, await memory.watch(server, seconds * (1 - SHARE_FOR_KILLS)))
        town.ledger.expects_trouble = True
        kills.report(await kills.in_rounds(server, town.ledger, end))
        closing.set()


async def soak_and_audit(server, mode, options):
    ledger = Ledger()
    async with Town(server, ledger, options.tables) as town:
        try:
            await soak(server, mode, town, options)
        finally:
            ledger.report()
            report_log(server)
        return ledger.faults + await audit.faults(server, town)


def report_log(server):
    """A traceback there fails the run when the server stops."""
    print("The commonest lines of the site's log")
    lines = Counter(re.sub(r"\S*[\d/]\S*", "…", line)[:120] for line in server.log.splitlines())
    for line, count in lines.most_common(MOST_SHOWN):
        print(f"{count:8,} {line}")


def report(mode, options):
    with site(mode, TERCET_RATE_LIMITS="on") as server:
        faults = uvloop.run(soak_and_audit(server, mode, options))
        measure = f"faults in {options.minutes:g} minutes of mixed play, with kills"
        targets.record(measure, mode, str(len(faults)), "0", met=not faults)
        assert not faults, "\n".join(faults[:MOST_SHOWN])
