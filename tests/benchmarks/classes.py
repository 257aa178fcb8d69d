"""What a class's logins, lesson and deletion take, and what they cost other players."""

import asyncio
import json
import sys
from subprocess import PIPE

from tests.benchmarks.players import at_a_steady_rate, run, seat
from tests.benchmarks.sites import ROOT, lay_tables, site
from tests.support.login_cards import class_with_cards

PUPILS = 30
LARGEST_CLASS = 200
TABLES = 100
RATE = 40
# The time in which the class should be in.
SECONDS = 5


async def claims(name, tables):
    p50, p99 = await at_a_steady_rate(tables, SECONDS, RATE)
    print(f"{name:<18} p50 {p50:5.2f} ms   p99 {p99:5.1f} ms", flush=True)


async def compare_logging_in(server, tables, cards):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.benchmarks.arrivals", stdin=PIPE, stdout=PIPE, cwd=ROOT
    )
    try:
        process.stdin.write(json.dumps({"url": server.url, "cards": cards}).encode() + b"\n")
        assert await process.stdout.readline() == b"ready\n"
        for _ in range(2):
            await claims("without", tables)
            process.stdin.write(b"go\n")
            await claims("while they log in", tables)
            print(
                f"{len(cards)} pupils were in after {float(await process.stdout.readline()):.1f} s"
            )
    finally:
        process.stdin.close()
    assert await process.wait() == 0


async def compare_a_lesson(tables, teacher, path, cards):
    async def press(name, address, body=None):
        pressing = asyncio.create_task(asyncio.to_thread(teacher.post, address, body))
        await claims(name, tables)
        answer = await pressing
        assert answer.is_success, answer.text
        print(f"For {len(cards)} pupils, that took {answer.elapsed.total_seconds():.2f} s")
        return answer.json()

    pupils = [card["username"] for card in cards]
    plan = {"ruleset": "classic", "table_size": 3, "pupils": pupils}
    started = await press("starting a lesson", f"{path}lessons/", plan)
    lesson = f"{path}lessons/{started['id']}/"
    await press("pausing it", f"{lesson}pause/")
    await press("its next round", f"{lesson}rounds/", plan | {"after": 1})
    await press("ending it", f"{lesson}end/")


async def compare_deleting(tables, teacher, path):
    deleting = asyncio.create_task(asyncio.to_thread(teacher.request, "DELETE", path))
    for _ in range(2):
        if not deleting.done():
            await claims("while deleting", tables)
    answer = await deleting
    assert answer.status_code == 204
    print(f"A class of {LARGEST_CLASS} was deleted in {answer.elapsed.total_seconds():.1f} s")


async def measure(server, tables, teacher, path, cards):
    await seat(tables)
    await compare_logging_in(server, tables, cards[:PUPILS])
    await compare_a_lesson(tables, teacher, path, cards)
    await compare_deleting(tables, teacher, path)
    await asyncio.gather(*(table.leave() for table in tables))


def report(mode, options):
    with site(mode) as server:
        server.http.timeout = 300
        [teacher] = server.players("teacher")
        names = (f"Child {number}" for number in range(LARGEST_CLASS))
        path, cards = class_with_cards(teacher, *names)
        print(f"{RATE} claims a second at {TABLES} tables")
        run(measure(server, lay_tables(server, TABLES), teacher, path, cards))
