"""Every stated limit, tried on a server whose memory is capped. The cases are in limit_cases/."""

import resource

from tests.benchmarks import targets
from tests.benchmarks.sites import fill, site

CAP_MB = 1024
# Four times the job costs a linear program four times as much, and a quadratic one sixteen. Sorting
# and the garbage collector add a little.
MOST_GROWTH = 5


def _try(server, areas, words):
    for worker in server.workers:
        worker.rlimit(resource.RLIMIT_DATA, (CAP_MB * 2**20,) * 2)
    pids = [worker.pid for worker in server.workers]
    return fill(server, "limit_cases.try_all", areas, words, server.url, pids, CAP_MB)


def report(mode, options):
    print(f"Each web worker, and `tercet verify`, has an RLIMIT_DATA of {CAP_MB} MB", flush=True)
    with site(mode) as server:
        rows = _try(server, ["values", "files", "counts"], options.limits)
        server.stop()
        server.env = server.env | {"TERCET_RATE_LIMITS": "on"}
        server.start()
        rows += _try(server, ["rates"], options.limits)

    held = sum(not row["faults"] for row in rows)
    figure = f"{held} of {len(rows)}"
    targets.record("limits that hold as stated", mode, figure, "all", met=held == len(rows))
    for measure, key, form, most in (
        ("the slowest refusal past a limit", "refusal", "{:.2f} s", 1),
        ("the worst growth in time, for 4× the job", "time_growth", "{:.1f}×", MOST_GROWTH),
        ("the worst growth in memory, for 4× the job", "memory_growth", "{:.1f}×", MOST_GROWTH),
        ("the most memory of a process at a limit", "peak_mb", "{:.0f} MB", CAP_MB),
    ):
        worst = max(rows, key=lambda row: row[key])
        figure = f"{form.format(worst[key])} ({worst['name']})"
        targets.record(measure, mode, figure, form.format(most), met=worst[key] <= most)
