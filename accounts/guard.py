"""Applies `accounts.privacy` to the address of every page, REST route and socket.

It goes by the names of an address's parameters, so a new route with a `username` or a `game_id` is
guarded before its view is written.
"""

from collections.abc import Callable, Mapping
from typing import Any, Final, TypeAlias

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from rest_framework.views import APIView

from accounts import privacy
from accounts.models import User
from accounts.visitors import Visitor

# From a parameter's value to the `classroom` of what it names. None leaves the answer to the view.
Lookup: TypeAlias = Callable[[str], str | None]

_lookups: Final[dict[str, Lookup]] = {}


def guards(parameter: str) -> Callable[[Lookup], Lookup]:
    """Registers the lookup for all addresses with this parameter. Use it in a `receivers.py`."""

    def register(lookup: Lookup) -> Lookup:
        _lookups[parameter] = lookup
        return lookup

    return register


def check(viewer: User | None, parameters: Mapping[str, Any]) -> bool:
    """Raise `Http404` unless the viewer may open this address. Returns whether it is a class's."""
    named = {_lookups[name](parameters[name]) for name in parameters.keys() & _lookups.keys()}
    if not all(privacy.may_open(viewer, each) for each in named if each is not None):
        raise Http404
    return any(named)


@guards("username")
def _classroom_of_user(username: str) -> str:
    """An unknown name is refused here too, or the two answers could be told apart."""
    for classroom in User.objects.named(username).values_list("classroom", flat=True):
        return classroom
    raise Http404


class GuardMiddleware:
    """For pages. A REST route is checked by `MayVisit`, once its token has been read."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if issubclass(getattr(view, "cls", object), APIView):
            return None
        if kwargs.keys() & _lookups.keys():
            check(Visitor.of(request).user, kwargs)
        if _is_closed_to_pupils(request) and getattr(request.user, "is_pupil", False):
            if request.method != "GET":
                raise PermissionDenied
            messages.info(request, _("That page is not for pupils."))
            return redirect("home")
        return None


def _is_closed_to_pupils(request: HttpRequest) -> bool:
    name = request.resolver_match.url_name if request.resolver_match else None
    if request.path.startswith("/accounts/"):
        return name not in settings.PUPILS_ACCOUNT_PAGES
    return name in settings.CLOSED_TO_PUPILS
