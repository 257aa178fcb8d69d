"""Many sockets, one huge table, and everybody coming back after a restart."""

import asyncio
import random
import time
from itertools import count

from websockets.exceptions import InvalidHandshake

from tests.benchmarks.players import at_a_steady_rate, run, seat
from tests.benchmarks.sites import lay_tables, memory, site

MOST_SOCKETS = 10_000
# Longer than the server waits for a socket to answer its ping.
HELD_SECONDS = 45


async def many_sockets(server, tables):
    before = memory(server)
    await seat(tables)
    p50, p99 = await at_a_steady_rate(tables, HELD_SECONDS)
    each = (memory(server) - before) / MOST_SOCKETS / 1000
    print(f"{MOST_SOCKETS} sockets: p50 {p50:.1f} ms, p99 {p99:.0f} ms, {each:.0f} kB a socket")
    await asyncio.gather(*(table.leave() for table in tables))


async def huge_table(table):
    table.tokens += [None] * 500
    await table.sit_down()
    p50, p99 = await at_a_steady_rate([table], seconds=10, rate=2)
    print(f"100 players and 500 spectators: all have a claim in p50 {p50:.0f} ms, p99 {p99:.0f} ms")
    await table.leave()


async def restart(server, tables):
    async def come_back(table, number):
        await table.sockets[number].wait_closed()
        for failures in count():
            # As the page does.
            await asyncio.sleep(min(4, 0.2 * 2**failures) * random.uniform(0.5, 1))
            try:
                table.sockets[number] = await table.open_socket(table.tokens[number])
            except (OSError, InvalidHandshake):
                continue
            return

    await seat(tables)
    start = time.perf_counter()
    await asyncio.gather(
        asyncio.to_thread(lambda: (server.stop(), server.start())),
        *(come_back(table, number) for table in tables for number in range(4)),
    )
    await asyncio.gather(*(table.take_a_set() for table in tables))
    seconds = time.perf_counter() - start
    print(f"{4 * len(tables)} clients: every table has played on {seconds:.1f} s after the stop")
    await asyncio.gather(*(table.leave() for table in tables))


def report(mode, options):
    with site(mode) as server:
        run(many_sockets(server, lay_tables(server, MOST_SOCKETS // 4)))
        run(huge_table(*lay_tables(server, 1, seats=100)))
        run(restart(server, lay_tables(server, 500)))
