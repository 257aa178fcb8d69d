"""Error answers outside the REST views: a page for people, and JSON under /api/."""

import sys
from collections.abc import Callable

from django.conf import settings
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from config.common.limits import RateLimitedError
from config.common.outages import is_outage
from config.common.request_size import is_a_cut_form


class NotFoundError(Http404):
    """A 404 whose message is shown to the visitor. That of a plain `Http404` never is."""


def why_not_found(error: Exception | None) -> str:
    plain = _("There is nothing at this address. Check that the link is whole.")
    return str(error) if isinstance(error, NotFoundError) else plain


def why_unavailable() -> str:
    return _(
        "The site cannot read or save its data just now. Nothing is lost: try again in a moment."
    )


def _answer(request: HttpRequest, status: int, code: str, title: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    context = {"title": title, "detail": detail, "csrf_token": get_token(request), "messages": ()}
    # Without the request, the page needs neither session nor database. But a pupil keeps their own
    # header, which has "Not you?" and no links to pages that are closed to them.
    for_pupil = status in {403, 404, 429} and _is_from_pupil(request)
    page = render_to_string("error.html", context, request if for_pupil else None)
    return HttpResponse(page, status=status)


def _is_from_pupil(request: HttpRequest) -> bool:
    return getattr(getattr(request, "user", None), "is_pupil", False)


def _unavailable(request: HttpRequest) -> HttpResponse:
    response = _answer(request, 503, "unavailable", _("Back in a moment"), why_unavailable())
    response["Retry-After"] = 1
    return response


def _form_too_large(request: HttpRequest) -> HttpResponse:
    detail = _("A form may have %(size)s MB with its file, and %(fields)s fields, at most.") % {
        "size": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20,
        "fields": number_format(settings.DATA_UPLOAD_MAX_NUMBER_FIELDS, force_grouping=True),
    }
    return _answer(request, 413, "too_large", _("That did not work"), detail)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return _form_too_large(request)
    if is_outage(exception):
        return _unavailable(request)
    if isinstance(exception, SessionInterrupted):
        detail = _("You logged in or out in another tab meanwhile. Go back, reload and try again.")
        return _answer(request, 400, "bad_request", _("That did not work"), detail)
    detail = _(
        "The request was too large or malformed, or it used an address that this site does not "
        "know as its own. A host gives the site's address in TERCET_URL."
    )
    return _answer(request, 400, "bad_request", _("That did not work"), detail)


def forbidden(
    request: HttpRequest, exception: Exception | None = None, reason: str = ""
) -> HttpResponse:
    detail = _(
        "That is not yours to do, or the page was out of date. Go back, reload and try again."
    )
    return _answer(request, 403, "permission_denied", _("Not allowed"), detail)


def no_such_route(request: HttpRequest) -> HttpResponse:
    detail = _("There is no such route. Each ends in a slash, and /api/v1/docs/ lists them.")
    return _answer(request, 404, "not_found", _("Not found"), detail)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return _answer(request, 404, "not_found", _("Not found"), why_not_found(exception))


def server_error(request: HttpRequest) -> HttpResponse:
    if is_outage(sys.exception()):
        return _unavailable(request)
    detail = _("The fault is ours, and it has been logged. Try again in a moment.")
    return _answer(request, 500, "server_error", _("Something went wrong"), detail)


class ErrorPageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return _form_too_large(request) if is_a_cut_form(request) else self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RateLimitedError):
            return None
        response = _answer(request, 429, "rate_limited", _("Not so fast"), str(error))
        response["Retry-After"] = error.retry_after
        return response
