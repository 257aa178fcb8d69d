from collections.abc import Callable
from threading import Lock
from typing import Final

from django.http import HttpRequest, HttpResponse

# After this long a request goes ahead anyway, so that one that is stuck cannot block the site.
LONGEST_WAIT_SECONDS: Final = 1


class TakeTurnsMiddleware:
    """Lets a process answer one reading request at a time.

    Python runs one thread at a time in any case, and live games would have to share it with every
    page that is being made. Requests that write do not queue, since they may be moves themselves.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.turn = Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        has_turn = request.method == "GET" and self.turn.acquire(timeout=LONGEST_WAIT_SECONDS)
        try:
            return self.get_response(request)
        finally:
            if has_turn:
                self.turn.release()
