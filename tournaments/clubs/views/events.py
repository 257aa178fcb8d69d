"""A class's tab Events. Once made, an event is run from its own desk."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from accounts.visitors import Visitor
from config.common.paging import page_of
from games.catalogue.groups import first_game
from tournaments.clubs import access, events, pupils
from tournaments.clubs.entrants import Entrant
from tournaments.clubs.models import Club
from tournaments.clubs.views.common import for_teachers
from tournaments.forms import EventForm


class ClassEventForm(EventForm):
    def __init__(self, teacher: User, data: Any, club: Club) -> None:
        super().__init__(teacher, data, club=club)
        self.entrants = [Entrant(pupil.user, pupil.name) for pupil in pupils.in_order(club)]
        names = {each.username: each.name for each in self.entrants}
        self.fields["pupils"] = forms.MultipleChoiceField(
            choices=list(names.items()), required=False
        )
        # Translators: The name that is suggested for a tournament among a class’s pupils.
        self.initial.update(name=_("Class tournament"), pupils=list(names))
        self.initial["ruleset"] = first_game()


@require_safe
@for_teachers
def event_list(request: HttpRequest, club: Club) -> HttpResponse:
    listed = events.of(club).with_entered().order_by("-created_at", "id")
    page = page_of(listed, request.GET.get("cursor"))
    return render(request, "clubs/events/list.html", {"club": club, "page": page})


@require_http_methods(["GET", "POST"])
@for_teachers
def new_event(request: HttpRequest, club: Club) -> HttpResponse:
    access.require_open(club)
    form = ClassEventForm(Visitor.of(request).as_player(), request.POST or None, club)
    return answer_new_event(request, club, form, "clubs/events/new.html")


def answer_new_event(
    request: HttpRequest, club: Club, form: EventForm, template: str
) -> HttpResponse:
    """Makes the event of a class or a club, or else shows the form."""
    if season := request.GET.get("season"):
        form.initial["season"] = season
    if form.is_valid():
        owner, values = Visitor.of(request).as_player(), form.values()
        usernames = values.pop("pupils", ())
        try:
            return redirect("desk", events.create(club, owner, values, usernames).id)
        except ValidationError as error:
            form.add_faults(error)
    context = {"club": club, "form": form, "expected": len(form.initial.get("pupils", ()))}
    return render(request, template, context)
