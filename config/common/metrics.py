"""What each process counts. `config.hosting.monitoring` serves it."""

from collections.abc import Callable
from time import perf_counter
from typing import Final

from django.http import HttpRequest, HttpResponse
from prometheus_client import Counter, Gauge, Histogram

_SECONDS: Final = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

SOCKETS: Final = Gauge("tercet_sockets", "Open WebSockets.", multiprocess_mode="livesum")
COMMANDS: Final = Counter("tercet_commands", "Commands, by outcome or `failed`.", ["outcome"])
COMMITS: Final = Histogram("tercet_commit_seconds", "Writing one batch.", buckets=_SECONDS)
REQUESTS: Final = Histogram(
    "tercet_request_seconds", "Answering over HTTP.", ["route", "status"], buckets=_SECONDS
)


class TimingMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        start = perf_counter()
        response = self.get_response(request)
        # Labelled by URL pattern, since a path may hold a secret, and paths are without number.
        route = request.resolver_match.route if request.resolver_match else "unknown"
        REQUESTS.labels(route, f"{response.status_code // 100}xx").observe(perf_counter() - start)
        return response
