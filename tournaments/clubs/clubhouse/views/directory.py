"""Finding a club, making one, and the page behind its link."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.visitors import Visitor
from config.common.alphabet import alphabetical
from config.common.api.errors import ApiError
from config.common.errors import NotFoundError
from config.common.paging import page_of
from tournaments.clubs import access
from tournaments.clubs.clubhouse import lifecycle, membership
from tournaments.clubs.clubhouse.forms import ClubForm, SearchForm
from tournaments.clubs.models import Club


@require_safe
@never_cache
def club_list(request: HttpRequest) -> HttpResponse:
    user, search = Visitor.of(request).user, SearchForm(request.GET).words
    if code := request.GET.get("code"):
        try:
            return redirect(_club_with_code(request, code).invitation_path)
        except NotFoundError as error:
            messages.error(request, str(error))
    own = Club.objects.joined_by(user).described_for(user)
    context = {
        "own": sorted(own, key=lambda club: alphabetical(club.name)),
        "page": page_of(Club.objects.directory(user, search), request.GET.get("cursor")),
        "search": search,
    }
    return render(request, "clubs/clubhouse/list.html", context)


@login_required
@require_http_methods(["GET", "POST"])
def new_club(request: HttpRequest) -> HttpResponse:
    form = ClubForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect(lifecycle.found(Visitor.of(request).as_player(), **form.cleaned_data))
        except ApiError as refusal:
            form.add_error(None, str(refusal))
    return render(request, "clubs/clubhouse/new.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """Only its button joins, since a messenger opens a link to make a preview."""
    visitor, club = Visitor.of(request), _club_with_code(request, code)
    if access.membership_of(club, visitor.user):
        return redirect(club)
    if request.method == "POST":
        if not visitor.is_registered:
            return redirect_to_login(request.path)
        try:
            membership.join(club, visitor.as_player(), code)
        except ApiError as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        messages.success(request, _("Welcome to the club."))
        return redirect(club)
    context = {"club": club, "is_removed": membership.is_removed(club, visitor.user)}
    return render(request, "clubs/clubhouse/invitation.html", context)


def _club_with_code(request: HttpRequest, code: str) -> Club:
    return access.club_with_code(code, Visitor.of(request).user, request.META.get("REMOTE_ADDR"))
