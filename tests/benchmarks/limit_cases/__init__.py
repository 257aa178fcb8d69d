"""The cases of the part `limits`. They run in a process that has the server's settings."""

import sys

from tests.benchmarks.limit_cases import counts, files, rates, values
from tests.benchmarks.limit_cases.trying import Bench, Row

AREAS = {"values": values, "files": files, "counts": counts, "rates": rates}


def try_all(areas, words, url, pids, cap_mb):
    """Tries the cases whose area or name has one of `words`, or all. Returns a row for each."""
    bench = Bench(url, pids, cap_mb)
    return [
        vars(_try(case, bench))
        for area in areas
        for case in AREAS[area].CASES
        if not words or any(word in f"{area} {case.name}" for word in words)
    ]


def _try(case, bench):
    row = Row(case.name, case.most)
    try:
        case.run(bench, row)
    except Exception as error:  # Such as a time-out. The other cases still say something.
        row.faults.append(repr(error)[:300])
    print(row, file=sys.stderr, flush=True)
    return row
