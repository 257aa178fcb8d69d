"""What a game takes on disk, and how fast a large site's games are exported."""

import json
import time

from games.rules.verify import verify
from tests.benchmarks import targets
from tests.benchmarks.sites import fill, memory, site

SIZES = (10_000, 100_000)
# Only PostgreSQL's size has a target of its own. SQLite is held to the same.
MOST_KB = 8
LEAST_RECORDS_A_SECOND = 5000


def export(server):
    """How many records came, how many a second, and the most memory that the workers had."""
    records, peak, tail, workers = 0, 0, b"", server.workers
    start = time.perf_counter()
    with server.http.stream("GET", "/api/v1/games/export/") as answer:
        for chunk in answer.raise_for_status().iter_raw(1 << 20):
            tail = tail[-10_000:] + chunk[-10_000:]
            records += chunk.count(b"\n")
            peak = max(peak, sum(worker.memory_info().rss for worker in workers))
    rate = records / (time.perf_counter() - start)
    verify(record := json.loads(tail.splitlines()[-1]))
    assert len(record["moves"]) > 20
    assert all("rating" in player for player in record["players"])
    return records, rate, peak


def report(mode, options):
    with site(mode) as server:
        server.stop()
        size = fill(server, "filling.play")["bytes_a_game"] / 1000
        measure = "disk for a rated classic game of four"
        targets.record(measure, mode, f"{size:.1f} kB", f"{MOST_KB} kB", met=size <= MOST_KB)
        for games in SIZES:
            fill(server, "filling.multiply", games)
            server.start()
            idle = memory(server)
            records, rate, peak = export(server)
            server.stop()
            assert records >= games
            print(
                f"export of {records:,} games: {rate:,.0f} a second, "
                f"peak memory {peak / 1e6:.0f} MB from {idle / 1e6:.0f} MB",
                flush=True,
            )
        least = LEAST_RECORDS_A_SECOND
        measure = "export, records a second"
        targets.record(measure, mode, f"{rate:,.0f}", f"{least:,}", met=rate >= least)
