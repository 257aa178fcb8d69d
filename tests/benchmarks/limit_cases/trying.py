"""How a limit is tried, and what is measured meanwhile."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil
from django.apps import apps
from django.utils.html import strip_tags

from tests.benchmarks.limit_cases.scenes import Scene
from tournaments.clubs.models import Member, Role

# A smaller cost counts as this much: below it, a ratio shows only noise.
LEAST_SECONDS, LEAST_MB = 0.1, 8
# Rows that come and go by themselves.
_RESTLESS = ("daily", "sessions")


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    added_mb: float
    peak_mb: float


class Answer(NamedTuple):
    is_success: bool
    text: str
    # If a process other than the server did the work.
    cost: Cost | None = None


@dataclass
class Row:
    name: str
    most: int
    refusal: float = 0
    time_growth: float = 0
    memory_growth: float = 0
    peak_mb: float = 0
    costs: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def __str__(self):
        head = f"{self.name:<40}{self.most:>12,}   refused in {self.refusal:.2f} s"
        return "\n    ".join([head, *self.costs, *(f"FAULT: {each}" for each in self.faults)])

    def compare(self, what, quarter, full):
        slower = full.processor_seconds / max(quarter.processor_seconds, LEAST_SECONDS)
        larger = full.added_mb / max(quarter.added_mb, LEAST_MB)
        self.time_growth = max(self.time_growth, slower)
        self.memory_growth = max(self.memory_growth, larger)
        self.peak_mb = max(self.peak_mb, full.peak_mb)
        if max(slower, larger) > 1:
            self.costs.append(
                f"{what}: {quarter.processor_seconds:.2f} → {full.processor_seconds:.2f} s, "
                f"{quarter.added_mb:.0f} → {full.added_mb:.0f} MB more"
            )

    def expect(self, is_so, what, answer):
        if not is_so:
            main = answer.text.rpartition("<main")[2]
            self.faults.append(f"{what}: {' '.join(strip_tags(main).split())[:300]}")


class Bench:
    def __init__(self, url, pids, cap_mb):
        self.url, self.pids, self.cap_mb = url, pids, cap_mb
        self.transport = httpx.HTTPTransport()

    def measure(self, send):
        for pid in self.pids:
            # Linux then starts the peak afresh.
            Path(f"/proc/{pid}/clear_refs").write_text("5")
        before, used, start = self._peaks(), self._processor_seconds(), time.perf_counter()
        answer = send()
        seconds, after = time.perf_counter() - start, self._peaks()
        cost = Cost(seconds, self._processor_seconds() - used, sum(after) - sum(before), max(after))
        if isinstance(answer, httpx.Response):
            answer = Answer(not answer.is_error, answer.text)
        return answer, answer.cost or cost

    def _processor_seconds(self):
        return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in self.pids)

    def _peaks(self):
        return list(map(peak_mb_of, self.pids))


def peak_mb_of(pid):
    """Resident. It is 0 for a process that has just ended."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def stored():
    models = (each for each in apps.get_models(True) if each._meta.app_label not in _RESTLESS)
    organisers = Member.objects.filter(role=Role.ORGANISER)
    return [organisers.count(), *(model._base_manager.count() for model in models)]


def names_the_limit(text, says, most):
    return bool(re.search(says or rf"\b({most}|{most:,})\b", text))


@dataclass
class Amount:
    """A limit on a size, a number or a count. Each try has a new `Scene`."""

    name: str
    # As the docs state it, and so not taken from the code.
    most: int
    # From a scene and an amount, to a function that sends what reaches that amount.
    prepare: Callable
    # For a count: puts so many in place, in bulk. It is asked for one less than the amount.
    fill: Callable | None = None
    # Addresses that then show it all.
    pages: Sequence[str] = ()
    # A pattern for the refusal. By default, it has the number.
    says: str = ""
    # An amount far past the limit.
    far: int = 0
    stores: bool = True
    # False if there is no smaller job to compare with.
    grows: bool = True
    # False where the docs promise any size.
    is_limited: bool = True

    def run(self, bench, row):
        quarter = self._below(bench, row, max(self.most // 4, 2)) if self.grows else None
        full = self._below(bench, row, self.most)
        for what, cost in full.items():
            row.compare(what, quarter[what] if quarter else cost, cost)
        for amount in filter(None, (self.most + 1, self.far)) if self.is_limited else ():
            self._past(bench, row, amount)

    def _ready(self, bench, amount):
        scene = Scene(bench)
        if self.fill:
            self.fill(scene, amount - 1)
        return scene, self.prepare(scene, amount), stored()

    def _below(self, bench, row, amount):
        scene, send, before = self._ready(bench, amount)
        answer, cost = bench.measure(send)
        is_refused = self.says and re.search(self.says, answer.text)
        row.expect(answer.is_success and not is_refused, f"{amount:,} failed", answer)
        row.expect(not self.stores or stored() != before, f"{amount:,} stored nothing", answer)
        costs = {"sending": cost}
        for page in self.pages:
            answer, costs[page] = bench.measure(scene.get(page))
            row.expect(answer.is_success and answer.text, f"{page} failed at {amount:,}", answer)
        return costs

    def _past(self, bench, row, amount):
        _scene, send, before = self._ready(bench, amount)
        answer, cost = bench.measure(send)
        row.refusal, row.peak_mb = max(row.refusal, cost.seconds), max(row.peak_mb, cost.peak_mb)
        is_named = names_the_limit(answer.text, self.says, self.most)
        # A form comes back with its fault as a 200, and its help may have the number too.
        is_refused = is_named and (self.says or not answer.is_success)
        row.expect(is_refused, f"{amount:,} was not refused by name", answer)
        row.expect(stored() == before, f"{amount:,} changed what is stored", answer)


# A number or a length that costs the same at any size.
Value = partial(Amount, grows=False)


@dataclass
class Rate:
    name: str
    most: int
    # From a scene and the number of the use, to a function that sends it.
    prepare: Callable
    # Whether each worker counts for itself.
    by_worker: bool = False
    # The client's own, for a case that must not share the address's limit on all requests.
    source: str = "127.0.0.1"

    def run(self, bench, row):
        scene = Scene(bench, httpx.HTTPTransport(local_address=self.source))
        latest = self.most * (len(bench.pids) if self.by_worker else 1)
        for used in range(latest + 1):
            answer, cost = bench.measure(self.prepare(scene, used))
            if "Too many requests" in answer.text:
                break
        row.refusal, row.peak_mb = cost.seconds, cost.peak_mb
        is_named = f"the limit is {self.most} " in answer.text
        row.expect(is_named and used >= self.most, f"use {used + 1:,} was the last", answer)
        send, before = self.prepare(scene, used + 1), stored()
        answer, _cost = bench.measure(send)
        row.expect(stored() == before, "a refused use changed what is stored", answer)
        scene.close()
