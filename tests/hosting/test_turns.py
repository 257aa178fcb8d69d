"""Time stands still here until a test moves it, so no result depends on the machine's speed."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from queue import Empty, SimpleQueue

import pytest
from django.db import connection, transaction

from config.hosting import turns
from config.hosting.turns import LONGEST_WAIT_SECONDS, SLICE_SECONDS, TakeTurnsMiddleware
from tests.support.services import wait_until

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 20


class Site:
    """Its pages do what the test tells them, and report each step."""

    def __init__(self, rf, pool):
        self.rf, self.pool, self.now = rf, pool, 0
        self.orders, self.steps = {}, SimpleQueue()
        self.middleware = TakeTurnsMiddleware(self.view)

    def view(self, request):
        name = request.path.strip("/")
        with transaction.atomic() if name == "atomic" else nullcontext():
            self.steps.put(f"{name} began")
            while self.orders[name].get(timeout=PATIENCE) == "query":
                connection.cursor().execute("SELECT 1")
                self.steps.put(f"{name} queried")
        connection.close()

    def ask(self, name, method="GET"):
        self.orders[name] = SimpleQueue()
        self.pool.submit(self.middleware, self.rf.generic(method, f"/{name}"))

    def queue(self, name):
        self.ask(name)
        line = self.middleware.turns._quick
        wait_until(lambda: f"/{name}" in [page.path for page in line.pages])

    def tell(self, name, order):
        self.orders[name].put(order)

    def next_step(self):
        return self.steps.get(timeout=PATIENCE)

    def stands_still(self):
        try:
            return not self.steps.get(timeout=SLICE_SECONDS)
        except Empty:
            return True

    def begin_slowly(self, first, second):
        """Both are then being made, and both have had their slice."""
        self.ask(first)
        assert self.next_step() == f"{first} began"
        self.now += 2 * SLICE_SECONDS
        self.ask(second)
        assert self.next_step() == f"{second} began"
        self.now += 2 * SLICE_SECONDS


@pytest.fixture
def site(rf, monkeypatch):
    with ThreadPoolExecutor(20) as pool:
        site = Site(rf, pool)
        monkeypatch.setattr(turns, "monotonic", lambda: site.now)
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


@pytest.mark.parametrize(("name", "method"), [("healthz", "GET"), ("move", "POST")])
def test_a_monitor_and_a_move_do_not_queue(site, name, method):
    site.ask("page")
    assert site.next_step() == "page began"
    site.ask(name, method)
    assert site.next_step() == f"{name} began"


def test_quick_pages_pass_a_slow_one_after_its_slice(site):
    site.ask("slow")
    assert site.next_step() == "slow began"
    site.queue("quick")
    assert site.stands_still()
    site.now += SLICE_SECONDS
    assert site.next_step() == "quick began"
    site.tell("quick", "end")
    site.ask("another")
    assert site.next_step() == "another began"
    site.tell("slow", "query")
    assert site.next_step() == "slow queried"


@pytest.mark.parametrize("first_is_stuck", [False, True])
def test_a_second_slow_page_stops_at_its_next_query_until_the_first_is_done(site, first_is_stuck):
    site.begin_slowly("first", "second")
    site.queue("quick")
    assert site.stands_still()
    site.tell("second", "query")
    assert site.next_step() == "quick began"
    assert site.stands_still()
    if first_is_stuck:
        site.now += LONGEST_WAIT_SECONDS
    else:
        site.tell("first", "end")
    assert site.next_step() == "second queried"


def test_no_page_is_stopped_inside_a_transaction(site):
    site.begin_slowly("first", "atomic")
    site.queue("quick")
    site.tell("atomic", "query")
    assert site.next_step() == "atomic queried"
    assert site.stands_still()


def test_only_so_many_slow_pages_keep_a_connection_while_they_wait(site, monkeypatch):
    monkeypatch.setattr(turns, "MOST_SLOW_PAGES", 1)
    site.begin_slowly("first", "second")
    site.queue("quick")
    site.tell("second", "query")
    assert site.next_step() == "second queried"
    assert site.stands_still()


def test_pages_that_are_stuck_do_not_block_the_next(site):
    site.begin_slowly("first", "second")
    site.queue("quick")
    site.now += LONGEST_WAIT_SECONDS
    assert site.next_step() == "quick began"
