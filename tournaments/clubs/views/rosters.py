"""Making a class from a roster, and adding pupils later."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.visitors import Visitor
from config.common.api.errors import ApiError
from tournaments.clubs import allowances, classes, moving_in, pupils
from tournaments.clubs.forms import NewClassForm
from tournaments.clubs.models import Club, Member
from tournaments.clubs.views.common import for_teachers
from tournaments.roster.forms import RosterForm
from tournaments.roster.parameters import ChoicesQuery


@never_cache
@login_required
@require_http_methods(["GET", "POST"])
def new_class(request: HttpRequest) -> HttpResponse:
    if not allowances.may_make_classes(Visitor.of(request).user):
        raise PermissionDenied
    form = NewClassForm(request.POST or None, request.FILES or None)

    def confirm(teacher: User, names: list[str]) -> str:
        club = classes.make_with_pupils(teacher, form.cleaned_data["name"], names)
        return reverse("class_cards", args=[club.id])

    return _roster_page(request, "clubs/new.html", None, form, confirm)


@for_teachers
@require_http_methods(["GET", "POST"])
def add_pupils(request: HttpRequest, club: Club) -> HttpResponse:
    def confirm(teacher: User, names: list[str]) -> str:
        return _new_cards(request, club, pupils.add(club, teacher, names))

    form = RosterForm(request.POST or None, request.FILES or None)
    return _roster_page(request, "clubs/add_pupils.html", club, form, confirm)


def _roster_page(
    request: HttpRequest,
    template: str,
    club: Club | None,
    form: RosterForm,
    confirm: Callable[[User, list[str]], str],
) -> HttpResponse:
    """`confirm` stores the names once they have been previewed, and returns where to go next."""
    teacher = Visitor.of(request).as_player()
    context: dict[str, Any] = {"club": club, "form": form, "most": allowances.PUPILS_IN_A_CLASS}
    if form.is_valid():
        query, data = ChoicesQuery(data=request.GET), form.content()
        if not query.is_valid():
            raise BadRequest
        try:
            context["preview"] = preview = pupils.preview(club, teacher, data, query.choices)
            pupils.check_room(club, teacher, len(preview.roster.names))
            if "confirmed" in request.POST and preview.roster.names:
                return redirect(confirm(teacher, preview.roster.names))
        except ApiError as refusal:
            context["refusal"] = str(refusal)
    return render(request, template, context)


@for_teachers
@require_http_methods(["GET", "POST"])
def move_accounts(request: HttpRequest, club: Club) -> HttpResponse:
    staff = Visitor.of(request).as_player()
    if chosen := request.POST.getlist("account"):
        return redirect(_new_cards(request, club, moving_in.move(club, staff, chosen)))
    accounts = moving_in.movable_by(staff).order_by("-date_joined__date", "name_key")
    return render(request, "clubs/move_in.html", {"club": club, "accounts": accounts})


def _new_cards(request: HttpRequest, club: Club, added: list[Member]) -> str:
    """Says how many were added, and returns the address of their cards."""
    messages.success(request, _("Added: %(added)d.") % {"added": len(added)})
    return reverse("class_cards", args=[club.id], query={"since": added[0].pk})
