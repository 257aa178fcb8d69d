from collections.abc import Callable
from threading import Lock
from typing import Final

from django.http import HttpRequest, HttpResponse

# After this long a request goes ahead anyway, so that one that is stuck cannot block the site.
LONGEST_WAIT_SECONDS: Final = 1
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

    def __call__(self, request: HttpRequest) -> HttpResponse:
        queues = request.method == "GET" or request.path in _WRITES_THAT_QUEUE
        has_turn = queues and self.turn.acquire(timeout=LONGEST_WAIT_SECONDS)
        try:
            return self.get_response(request)
        finally:
            if has_turn:
                self.turn.release()
