from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from config.common.turns import LONGEST_WAIT_SECONDS, taking_turns

__all__ = ["LONGEST_WAIT_SECONDS", "TakeTurnsMiddleware"]


class TakeTurnsMiddleware:
    """All requests take turns but moves, and a monitor's: it would take a queue for an outage."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_read = request.method in ("GET", "HEAD")
        if request.path == "/healthz" or (not is_read and request.path.endswith("/commands/")):
            return self.get_response(request)
        with taking_turns("read" if is_read else "write"):
            return self.get_response(request)
