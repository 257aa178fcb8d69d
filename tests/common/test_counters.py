"""A process's own counts for rate limits."""

import threading

import time_machine

from config.common.counters import FEWEST_TO_SWEEP, ProcessCounters
from config.common.limits import Limit
from tests.support import sites
from tests.support.services import at_once


def test_a_window_lasts_from_its_first_use():
    counters = ProcessCounters()
    with time_machine.travel(1000.0, tick=False) as clock:
        assert counters.incr("ada", 5) == 1
        clock.shift(4)
        assert (counters.incr("ada", 5), counters.get_expiry("ada")) == (2, 1005)
        clock.shift(1)
        assert counters.get("ada") == 0
        assert (counters.incr("ada", 5), counters.get_expiry("ada")) == (1, 1010)


def test_windows_that_have_ended_are_forgotten_and_no_others():
    counters = ProcessCounters()
    with time_machine.travel(1000.0, tick=False) as clock:
        counters.incr("ada", 10**6)
        for number in range(3 * FEWEST_TO_SWEEP):
            counters.incr(str(number), 5)
            clock.shift(1)
        assert counters.get("ada") == 1
    assert counters.reset() <= FEWEST_TO_SWEEP


def test_threads_that_count_together_lose_no_use():
    counters = ProcessCounters()
    counts = at_once(*[lambda: [counters.incr("ada", 3600) for _ in range(500)]] * 4)
    assert sorted(count for each in counts for count in each) == list(range(1, 2001))


def test_counting_starts_no_thread(settings):
    sites.turn_limits_on(settings)
    before = set(threading.enumerate())
    Limit.FRAMES.spend(sites.new_name())
    assert set(threading.enumerate()) <= before
