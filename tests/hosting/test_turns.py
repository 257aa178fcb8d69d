"""Time stands still here until a test moves it, so no result depends on the machine's speed."""

import asyncio
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from queue import Empty, SimpleQueue
from statistics import median
from types import SimpleNamespace

import pytest
from django.db import connection, transaction
from django.template import engines

from accounts.hashers import ModestArgon2Hasher
from accounts.models import User
from config.common import right_of_way, turns
from config.common.turns import MOST_PATIENCE_SECONDS, QUICK_SECONDS, SLICE_SECONDS
from config.hosting.turns import OneByOne, TakeTurnsMiddleware
from games.play import writer
from tests.support.services import wait_until

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 20
# Past the end of a slice, whatever the rounding.
SLICE = 1.1 * SLICE_SECONDS
WORK = {
    "query": lambda: connection.cursor().execute("SELECT 1"),
    "row": User,
    "loop": lambda: list(turns.in_turns([1])),
    "template": lambda: engines["django"].from_string("{% for n in '1' %}{% endfor %}").render(),
}


class Site:
    """Its pages do what the test tells them, and report each step."""

    def __init__(self, rf, pool):
        self.rf, self.pool, self.now = rf, pool, 0
        self.orders, self.steps = {}, SimpleQueue()
        self.middleware = TakeTurnsMiddleware(self.view)

    def view(self, request):
        name = request.path[1:]
        with transaction.atomic() if name == "atomic" else nullcontext():
            self.steps.put(f"{name} began")
            while (order := self.orders[name].get(timeout=PATIENCE)) != "end":
                WORK.get(order, order)()
                self.steps.put(f"{name} went on")
        connection.close()

    def ask(self, name, method="GET"):
        self.orders[name] = SimpleQueue()
        self.pool.submit(self.middleware, self.rf.generic(method, f"/{name}"))

    def begin(self, name, method="GET"):
        self.ask(name, method)
        assert self.next_step() == f"{name} began"

    def queue(self, name, method="GET"):
        before = len(turns._line.waiting)
        self.ask(name, method)
        wait_until(lambda: len(turns._line.waiting) > before, every=0.002)

    def tell(self, name, order):
        self.orders[name].put(order)

    def run(self, name, seconds):
        """Only while nobody waits, who would take it for stuck."""
        self.now += seconds
        self.tell(name, "query")
        assert self.next_step() == f"{name} went on"

    def next_step(self):
        return self.steps.get(timeout=PATIENCE)

    def stands_still(self):
        try:
            return not self.steps.get(timeout=2 * SLICE_SECONDS)
        except Empty:
            return True


@pytest.fixture
def site(rf, monkeypatch):
    with ThreadPoolExecutor(20) as pool:
        site = Site(rf, pool)
        monkeypatch.setattr(turns, "perf_counter", lambda: site.now)
        yield site
        for name in site.orders:
            site.tell(name, "end")


def test_quick_pages_are_made_one_at_a_time_even_when_their_queue_is_long(site):
    for number in range(15):
        site.ask(str(number))
    for _ in range(15):
        name, _ = site.next_step().split()
        assert site.stands_still()
        site.tell(name, "end")
    assert site.stands_still()


@pytest.mark.parametrize(("name", "method"), [("healthz", "GET"), ("games/1/commands/", "POST")])
def test_a_monitor_and_a_move_do_not_queue(site, name, method):
    site.begin("page")
    site.begin(name, method)


def test_a_write_does_not_wait_behind_a_crowd_of_pages(site):
    site.begin("page")
    site.queue("next")
    for number in range(5):
        site.ask(str(number))
    site.queue("write", "POST")
    site.now += SLICE_SECONDS / 2
    site.tell("page", "end")
    assert site.next_step() == "next began"
    site.tell("next", "end")
    assert site.next_step() == "write began"


@pytest.mark.parametrize("work", WORK)
def test_a_slow_page_stops_for_a_quick_one(site, work):
    site.begin("slow")
    site.run("slow", QUICK_SECONDS)
    site.queue("quick")
    site.tell("slow", work)
    assert site.next_step() == "quick began"
    assert site.stands_still()
    site.tell("quick", "end")
    assert site.next_step() == "slow went on"


def test_however_long_a_page_has_run_newcomers_pass_it_only_for_a_while(site):
    site.begin("slow")
    site.run("slow", 60)
    site.queue("quick")
    site.tell("slow", "query")
    assert site.next_step() == "quick began"
    # Time passes, in which "quick" does not seem stuck.
    with turns._line.lock:
        site.now += 1.1 * turns.LONGEST_SETBACK_SECONDS
        turns._line._holder.gave_way_at = site.now
    site.queue("newcomer")
    site.tell("quick", "end")
    assert site.next_step() == "slow went on"


def test_a_quick_page_keeps_its_place_after_a_slice(site):
    site.begin("first")
    site.run("first", SLICE)
    site.queue("second")
    site.run("first", 0)
    assert site.stands_still()


def test_no_page_is_stopped_inside_a_transaction(site):
    site.begin("atomic")
    site.now += QUICK_SECONDS
    site.begin("quick")
    site.run("atomic", 0)


def test_only_so_many_pages_keep_a_connection_while_they_wait(site, monkeypatch):
    monkeypatch.setattr(turns, "MOST_BEGUN", 1)
    site.begin("slow")
    site.run("slow", QUICK_SECONDS)
    site.queue("quick")
    site.run("slow", 0)
    assert site.stands_still()


def test_stuck_pages_are_passed_but_ever_more_slowly(site):
    site.begin("first")
    site.now += SLICE
    site.begin("second")
    site.now += SLICE
    site.queue("third")
    assert site.stands_still()
    site.now += turns.LONGEST_WAIT_SECONDS
    assert site.next_step() == "third began"


@pytest.mark.parametrize(
    ("awaited", "waiting"),
    [
        ("asyncio.run_coroutine_threadsafe", lambda: writer.submit_all([None])),
        ("accounts.hashers._HASHING.submit", lambda: ModestArgon2Hasher().encode("word", "salt")),
    ],
    ids=["writer", "hash"],
)
def test_a_request_that_waits_gives_up_its_turn_and_queues_again(
    site, monkeypatch, awaited, waiting
):
    def hand_over(job, *args):
        if asyncio.iscoroutine(job):
            job.close()
        return SimpleNamespace(result=partial(answer.result, PATIENCE))

    answer = Future()
    monkeypatch.setattr(writer.writer, "loop", object())
    monkeypatch.setattr(awaited, hand_over)
    site.begin("waiting", "POST")
    site.tell("waiting", waiting)
    site.begin("page")
    answer.set_result([])
    assert site.stands_still()
    site.tell("page", "end")
    assert site.next_step() == "waiting went on"


@pytest.fixture
def waits(site, monkeypatch):
    """How long pages stood still for a writer that is never done."""

    def wait(seconds):
        waited.append(seconds)
        site.now += seconds

    waited = []
    monkeypatch.setattr(right_of_way, "wait", wait)
    return waited


@pytest.mark.parametrize("work", WORK)
def test_a_page_stands_still_only_while_the_writer_has_a_batch(site, waits, work):
    site.begin("page")
    site.run("page", 0)
    assert not waits
    with right_of_way.taken():
        site.tell("page", work)
        assert site.next_step() == "page went on"
    assert waits == [MOST_PATIENCE_SECONDS]


def test_a_writer_that_is_never_done_leaves_a_page_a_third_of_the_time(site, waits):
    site.begin("page")
    with right_of_way.taken():
        for _ in range(50):
            site.run("page", 0.002)
    assert sum(waits[1:]) == pytest.approx(2 * 49 * 0.002)


def test_a_burst_of_requests_is_spread_out_and_a_move_passes_it(monkeypatch):
    monkeypatch.setattr("config.hosting.turns.perf_counter", lambda: 0)

    async def application(scope, receive, send):
        admitted.append(scope["path"])

    async def burst():
        door = OneByOne(application)
        await asyncio.gather(*(door({"method": "POST", "path": p}, None, None) for p in paths))

    admitted, paths = [], [*(f"/{number}" for number in range(10)), "/games/1/commands/"]
    asyncio.run(burst())
    assert admitted == [paths[0], paths[-1], *paths[1:-1]]


@pytest.mark.parametrize(("tick", "together"), [(0, 1), (0.016, 8)])
def test_a_coarse_timer_does_not_slow_a_burst(monkeypatch, tick, together):
    """Each sleep takes 16 ms. Where that is the timer's tick, it is made up for."""

    async def sleep(seconds):
        clock.now += 0.016

    async def application(scope, receive, send):
        admitted[clock.now] += 1

    async def burst():
        door = OneByOne(application)
        for _ in range(80):
            await door({"method": "GET", "path": "/"}, None, None)

    clock, admitted = SimpleNamespace(now=1), Counter()
    monkeypatch.setattr("config.hosting.turns.perf_counter", lambda: clock.now)
    monkeypatch.setattr("config.hosting.turns.TICK_SECONDS", tick)
    monkeypatch.setattr(asyncio, "sleep", sleep)
    asyncio.run(burst())
    assert median(admitted.values()) == together
