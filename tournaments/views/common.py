from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.visitors import Visitor
from config.common.address import invitation_address, is_local
from tournaments.clubs.events import real_names
from tournaments.errors import EventError
from tournaments.models import EntryStatus, Tournament
from tournaments.presenting import EventPage
from tournaments.previews import preview_of_event


def page_context(
    request: HttpRequest, event_id: str, *, for_organisers: bool = False
) -> dict[str, Any]:
    event = get_object_or_404(Tournament, pk=event_id)
    page = EventPage(event, Visitor.of(request).user, shows_all="all" in request.GET)
    if for_organisers and not page.is_organiser:
        raise PermissionDenied
    address = invitation_address(request)
    link = address + event.get_absolute_url()
    return {
        "event": event,
        "page": page,
        "address": address,
        "link": link,
        "link_preview": preview_of_event(event),
        "only_local": is_local(address),
    }


def with_real_names(context: dict[str, Any]) -> dict[str, Any]:
    """Lets a page show teachers who is behind each username. Its view must be `never_cache`."""
    return context | {"real_names": real_names(context["event"], context["page"].viewer)}


def report_added(request: HttpRequest, event: Tournament, added: int) -> None:
    text = _("Added: %(added)d.")
    if waiting := event.entries.filter(status=EntryStatus.WAITING).count():
        text = _("Added: %(added)d. On the waiting list: %(waiting)d. The cap is in Settings.")
    messages.success(request, text % {"added": added, "waiting": waiting})


def action(view: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    """Decorates the view behind a button: it redirects back, with a message if the view failed.

    A form that `event.js` sends in the background gets only that message, so the page stays.
    """

    @require_POST
    @wraps(view)
    def answer(request: HttpRequest, event_id: str, **arguments: Any) -> HttpResponse:
        response, fault = None, ""
        try:
            response = view(request, event_id, **arguments)
        except EventError as error:
            if error.get_codes() == "not_organiser":
                raise PermissionDenied from None
            fault = str(error)
        except ValidationError as error:
            fault = " ".join(error.messages)
        if "X-In-Place" in request.headers:
            return HttpResponse(fault, "text/plain; charset=utf-8", status=409 if fault else 200)
        if fault:
            messages.error(request, fault)
        back = "desk" if "desk" in request.GET or "/desk/" in request.path else "tournament"
        return response or redirect(reverse(back, args=[event_id]))

    return answer
