from collections.abc import Callable
from threading import Lock
from typing import Final

from django.http import HttpRequest, HttpResponse

# If the queue stands still this long, a request goes ahead, so a stuck one cannot block the site.
LONGEST_WAIT_SECONDS: Final = 1
# While the queue moves, a request waits so many times as long at most.
_MOST_WAITS: Final = 10
# Writes that are no moves, and that a whole class sends in the same moment.
_WRITES_THAT_QUEUE: Final = ("/card/", "/api/v1/pupils/login/")


class TakeTurnsMiddleware:
    """Lets a process answer one reading request at a time.

    Python runs one thread at a time in any case, and live games would have to share it with every
    page that is being made. Most requests that write do not queue, since they may be moves.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.turn = Lock()
        self.turns_ended = 0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A monitor would take a long queue for a dead server.
        is_page = request.method == "GET" and request.path != "/healthz"
        queues = is_page or request.path in _WRITES_THAT_QUEUE
        has_turn = queues and self._wait_for_turn()
        try:
            return self.get_response(request)
        finally:
            if has_turn:
                self.turns_ended += 1
                self.turn.release()

    def _wait_for_turn(self) -> bool:
        """A long queue is no reason to give up: a whole class would then run at once."""
        for _ in range(_MOST_WAITS):
            ended_before = self.turns_ended
            if self.turn.acquire(timeout=LONGEST_WAIT_SECONDS):
                return True
            if self.turns_ended == ended_before:
                break
        return False
