"""Pages take turns, since live games would have to share the interpreter with each of them.

One page at a time has the turn. If it needs more than a slice while others wait, it joins the slow
pages, of which one at a time goes on beside the turn. So at most two pages are being made.
"""

from collections.abc import Callable
from functools import partial
from threading import Condition, Lock
from time import monotonic
from typing import Any, Final

from django.db import connection
from django.http import HttpRequest, HttpResponse

SLICE_SECONDS: Final = 0.05
# A page that has been first in its line this long is let go, so a stuck one cannot block the site.
LONGEST_WAIT_SECONDS: Final = 1
# While the queue moves, a request waits so many times as long at most.
_MOST_WAITS: Final = 10
# Each keeps a connection to the database while it waits, and the pool must have some for play.
MOST_SLOW_PAGES: Final = 8
# Writes that are no moves, and that a whole class sends in the same moment.
_WRITES_THAT_QUEUE: Final = ("/card/", "/api/v1/pupils/login/")


class TakeTurnsMiddleware:
    """Most requests that write do not queue, since they may be moves."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.turns = _Turns()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A monitor would take a long queue for a dead server.
        is_page = request.method == "GET" and request.path != "/healthz"
        if not is_page and request.path not in _WRITES_THAT_QUEUE:
            return self.get_response(request)
        self.turns.begin(request)
        try:
            with connection.execute_wrapper(partial(self._before_a_query, request)):
                return self.get_response(request)
        finally:
            self.turns.end(request)

    def _before_a_query(self, page: HttpRequest, execute: Callable[..., Any], *query: Any) -> Any:
        # Whoever needs a transaction's locks would have to wait too.
        if not connection.in_atomic_block:
            self.turns.give_way(page)
        return execute(*query)


class _Line:
    """Pages of which the first may run."""

    def __init__(self) -> None:
        self.pages: list[HttpRequest] = []
        self._first_since = 0.0

    @property
    def seconds_of_first(self) -> float:
        return monotonic() - self._first_since

    def join(self, page: HttpRequest) -> None:
        if not self.pages:
            self._first_since = monotonic()
        self.pages.append(page)

    def leave(self, page: HttpRequest) -> None:
        if page in self.pages[:1]:
            self._first_since = monotonic()
        if page in self.pages:
            self.pages.remove(page)

    def let_a_stuck_page_go(self) -> None:
        if self.pages and self.seconds_of_first >= LONGEST_WAIT_SECONDS:
            self.leave(self.pages[0])


class _Turns:
    def __init__(self) -> None:
        # A crowd sleeps here, so that a change wakes only the one who is next.
        self._door = Lock()
        self._change = Condition()
        self._quick, self._slow = _Line(), _Line()

    def begin(self, page: HttpRequest) -> None:
        if self._door.acquire(timeout=_MOST_WAITS * LONGEST_WAIT_SECONDS):
            try:
                self._wait_for_the_turn(page)
            finally:
                self._door.release()

    def give_way(self, page: HttpRequest) -> None:
        with self._change:
            if page in self._quick.pages[:1] and len(self._slow.pages) < MOST_SLOW_PAGES:
                self._move_a_slow_page_aside()
            while page in self._slow.pages[1:]:
                self._change.wait(SLICE_SECONDS)
                self._slow.let_a_stuck_page_go()

    def end(self, page: HttpRequest) -> None:
        with self._change:
            self._quick.leave(page)
            self._slow.leave(page)
            self._change.notify_all()

    def _wait_for_the_turn(self, page: HttpRequest) -> None:
        with self._change:
            self._quick.join(page)
            while True:
                self._slow.let_a_stuck_page_go()
                self._quick.let_a_stuck_page_go()
                # A page can be stopped only at a query, so it must be free to run on.
                if not self._slow.pages:
                    self._move_a_slow_page_aside()
                if page not in self._quick.pages[1:]:
                    return
                self._change.wait(SLICE_SECONDS / 5)

    def _move_a_slow_page_aside(self) -> None:
        if len(self._quick.pages) > 1 and self._quick.seconds_of_first >= SLICE_SECONDS:
            first = self._quick.pages[0]
            self._quick.leave(first)
            self._slow.join(first)
            self._change.notify_all()
