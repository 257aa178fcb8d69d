"""Decorators that give a view the `club` in place of its id, and the context of a club's page."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.visitors import Visitor
from config.common.api.errors import ApiError
from config.common.limits import Limit
from tournaments.clubs import access
from tournaments.clubs.models import Club, Role
from tournaments.clubs.views.common import View


def for_visitors(view: View) -> View:
    """For whoever may see the club. A refusal is shown as a message on the club's page."""

    @never_cache
    @wraps(view)
    def answer(request: HttpRequest, club_id: str, **arguments: Any) -> HttpResponseBase:
        try:
            club = access.club_seen_by(club_id, Visitor.of(request).user)
        except Http404:
            if request.user.is_authenticated:
                raise
            # It may be a member who has not logged in. An unknown id gets the same answer.
            return redirect_to_login(request.get_full_path())
        try:
            return view(request, club, **arguments)
        except ApiError as refusal:
            messages.error(request, str(refusal))
            return redirect(club)

    return answer


def for_organisers(view: View) -> View:
    @wraps(view)
    def answer(request: HttpRequest, club: Club, **arguments: Any) -> HttpResponseBase:
        if not access.is_organiser(club, Visitor.of(request).user):
            raise PermissionDenied
        if request.method == "POST":
            Limit.CLUB_CHANGES.spend(request.user.pk)
        return view(request, club, **arguments)

    return login_required(for_visitors(answer))


def render_tab(
    request: HttpRequest, club: Club, template: str, context: dict[str, Any] | None = None
) -> HttpResponse:
    """Renders a template that extends `clubs/clubhouse/base.html`."""
    own = access.membership_of(club, Visitor.of(request).user)
    shared = {"club": club, "own": own, "is_organiser": bool(own and own.role == Role.ORGANISER)}
    return render(request, template, shared | (context or {}))
