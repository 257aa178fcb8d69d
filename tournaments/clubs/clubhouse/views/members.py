"""A club's tab Members, and the buttons that change who is in it."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.models import name_key
from accounts.visitors import Visitor
from config.common.address import invitation_address, is_local
from config.common.direction import isolated
from config.common.paging import PAGE_SIZE, page_of
from tournaments.clubs import access
from tournaments.clubs.clubhouse import lifecycle, membership
from tournaments.clubs.clubhouse.forms import SearchForm
from tournaments.clubs.clubhouse.views.common import for_organisers, for_visitors, render_tab
from tournaments.clubs.models import Club, Role


def invitation_context(request: HttpRequest, club: Club) -> dict[str, Any]:
    """For `_invite.html`. It is empty unless the visitor is an organiser."""
    if not access.is_organiser(club, Visitor.of(request).user):
        return {}
    address = invitation_address(request)
    return {"link": address + club.invitation_path, "only_local": is_local(address)}


@for_visitors
@require_safe
def member_list(request: HttpRequest, club: Club) -> HttpResponse:
    search, size = SearchForm(request.GET).words, club.active_members.count()
    found = {"user__name_key__contains": name_key(search)}
    context = {
        "page": page_of(club.active_members.filter(**found), request.GET.get("cursor")),
        "removals": club.active_removals.filter(**found)[:PAGE_SIZE],
        "search": search,
        "size": size,
        "is_long": size > PAGE_SIZE or club.removals.count() > PAGE_SIZE,
        **invitation_context(request, club),
    }
    return render_tab(request, club, "clubs/clubhouse/members.html", context)


@login_required
@for_visitors
@require_POST
def join(request: HttpRequest, club: Club) -> HttpResponse:
    membership.join(club, Visitor.of(request).as_player(), request.POST.get("code", ""))
    messages.success(request, _("Welcome to the club."))
    return redirect(club)


@login_required
@for_visitors
@require_POST
def leave(request: HttpRequest, club: Club) -> HttpResponse:
    user = Visitor.of(request).as_player()
    if access.membership_of(club, user):
        membership.leave(club, user)
        messages.success(request, _("You have left the club."))
    return redirect("clubs")


@for_organisers
@require_POST
def set_role(request: HttpRequest, club: Club, username: str) -> HttpResponse:
    if (role := request.POST.get("role")) not in (Role.ORGANISER, Role.MEMBER):
        raise BadRequest
    user = membership.called(club, username).user
    membership.set_role(club, user, str(role), Visitor.of(request).as_player())
    return redirect("club_members", club.id)


@for_organisers
@require_POST
def remove(request: HttpRequest, club: Club, username: str) -> HttpResponse:
    user = membership.called(club, username).user
    if user == request.user:
        raise BadRequest
    membership.remove(club, user, Visitor.of(request).as_player())
    done = _("%(name)s is removed, and cannot join again until you allow it.")
    messages.success(request, done % {"name": isolated(user.name)})
    return redirect("club_members", club.id)


@for_organisers
@require_POST
def readmit(request: HttpRequest, club: Club, username: str) -> HttpResponse:
    membership.readmit(club, username)
    messages.success(request, _("%(name)s can join again.") % {"name": isolated(username)})
    return redirect("club_members", club.id)


@for_organisers
@require_POST
def replace_code(request: HttpRequest, club: Club) -> HttpResponse:
    lifecycle.replace_code(club)
    messages.success(request, _("The club has a new code. The old code and link no longer work."))
    return redirect("club_members", club.id)
