from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from accounts.visitors import Visitor
from config.common.api.errors import ApiError
from config.common.limits import Limit
from tournaments.clubs import access
from tournaments.clubs.models import Club

View: TypeAlias = Callable[..., HttpResponseBase]


def for_teachers(view: View) -> View:
    """Gives a view the `club` in place of its id, and shows a refusal as a message.

    These pages hold real names, so a shared device must not keep them. An archived class
    answers only requests that read.
    """

    @wraps(view)
    def unless_archived(request: HttpRequest, club: Club, **arguments: Any) -> HttpResponseBase:
        if request.method not in ("GET", "HEAD"):
            access.require_open(club)
        return view(request, club, **arguments)

    return for_teachers_even_if_archived(unless_archived)


def for_teachers_even_if_archived(view: View) -> View:
    @never_cache
    @login_required
    @wraps(view)
    def answer(request: HttpRequest, club_id: str, **arguments: Any) -> HttpResponseBase:
        try:
            club = access.taught_by(club_id, Visitor.of(request).user)
        except ApiError:
            raise PermissionDenied from None
        if request.method == "POST":
            Limit.CLUB_CHANGES.spend(request.user.pk)
        try:
            return view(request, club, **arguments)
        except ApiError as refusal:
            messages.error(request, str(refusal))
            return redirect(club)

    return answer
