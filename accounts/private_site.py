"""With TERCET_GUESTS=off, every page needs a log-in. The API and the sockets see to their own."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

_OPEN_TO_ALL = (
    "/accounts/",
    "/admin/",
    "/api/",
    "/card",
    "/clubs/calendars/",
    "/previews/",
    "/privacy/",
    "/robots.txt",
    "/strings/",
    "/healthz",
    "/metrics",
    "/favicon.ico",
    # These are the same for everybody, and a browser renews them after a log-out too.
    "/manifest.webmanifest",
    "/offline/",
    "/service-worker.js",
)


class PrivateSiteMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if (
            settings.GUESTS_WELCOME
            or request.path.startswith(_OPEN_TO_ALL)
            or request.user.is_authenticated
        ):
            return self.get_response(request)
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
