import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from config.hosting.turns import LONGEST_WAIT_SECONDS, TakeTurnsMiddleware


def test_pages_are_made_one_at_a_time_even_when_their_queue_is_long(rf):
    being_made = set()

    def count_company(request):
        being_made.add(request)
        time.sleep(LONGEST_WAIT_SECONDS / 10)
        company = len(being_made)
        being_made.remove(request)
        return company

    requests = [rf.get("/") for _ in range(15)]
    with ThreadPoolExecutor(len(requests)) as pool:
        assert set(pool.map(TakeTurnsMiddleware(count_company), requests)) == {1}


def test_a_page_that_is_stuck_does_not_block_the_next(rf):
    is_stuck, next_is_made = Event(), Event()

    def view(request):
        if request.path == "/stuck/":
            is_stuck.set()
            return next_is_made.wait(5 * LONGEST_WAIT_SECONDS)
        return next_is_made.set()

    site = TakeTurnsMiddleware(view)
    with ThreadPoolExecutor() as pool:
        stuck = pool.submit(site, rf.get("/stuck/"))
        is_stuck.wait()
        site(rf.get("/"))
        assert stuck.result()
