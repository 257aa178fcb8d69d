"""What each process holds as time goes by."""

import asyncio
import statistics
import time
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

import psutil

from tests.benchmarks import targets
from tests.benchmarks.soak import processes

SAMPLES = 120
SHARE_FOR_WARMING_UP = 1 / 3
FLAT_MB_AN_HOUR = 10


class Sample(NamedTuple):
    hours: float
    megabytes: float
    files: int
    threads: int
    cpu_seconds: float


async def watch(server, seconds):
    """Returns each process's samples. One that dies meanwhile ends the run."""
    watched, samples, start = processes.of(server), defaultdict(list), time.monotonic()
    for number in range(1, SAMPLES + 1):
        await asyncio.sleep(start + seconds * number / SAMPLES - time.monotonic())
        for name, process in watched.items():
            figures = _of_postgresql(process) if name == "PostgreSQL" else _of(process)
            samples[name].append(Sample((time.monotonic() - start) / 3600, *figures))
    return samples


def _of(process):
    cpu = process.cpu_times()
    return process.memory_info().rss / 1e6, process.num_fds(), process.num_threads(), sum(cpu[:4])


def _of_postgresql(postmaster):
    """Its processes count as threads. Their shared buffers, which have a fixed size, are left out.

    It may run as another user, whose open files cannot be counted.
    """
    own, cpu, family = 0, 0, [postmaster, *postmaster.children()]
    for process in family:
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_info()
            own += memory.rss - memory.shared
            cpu += sum(process.cpu_times()[:4])
    return own / 1e6, 0, len(family), cpu


def report(mode, samples):
    print("After warming up: the first and the last figure, and the slope for an hour")
    slopes = {}
    for name, own in samples.items():
        warm = own[int(len(own) * SHARE_FOR_WARMING_UP) :]
        hours, megabytes, files, threads, cpu = zip(*warm, strict=True)
        slopes[name] = statistics.linear_regression(hours, megabytes).slope
        print(
            f"{name:<16} MB {_course(hours, megabytes)}   files {_course(hours, files)}   "
            f"threads {_course(hours, threads)}   "
            f"{(cpu[-1] - cpu[0]) / (hours[-1] - hours[0]) / 3600:4.0%} of a core"
        )
        print(" " * 16, "MB by tenths of the run:", *(f"{s.megabytes:.1f}" for s in own[11::12]))
    # Its connections come and go, and its memory is not Tercet's to mend.
    slopes.pop("PostgreSQL", None)
    steepest = max(slopes, key=slopes.get)
    targets.record(
        "growth of memory under mixed play, in the process that grows most",
        mode,
        f"{slopes[steepest]:.1f} MB an hour ({steepest})",
        f"{FLAT_MB_AN_HOUR} MB an hour",
        met=slopes[steepest] <= FLAT_MB_AN_HOUR,
    )


def _course(hours, values):
    slope = statistics.linear_regression(hours, values).slope
    return f"{values[0]:4.0f} to {values[-1]:4.0f}, {slope:+6.1f}"
