"""The pages and buttons for running an event again, and for its coming dates."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.visitors import Visitor
from tournaments import access, running, setup
from tournaments.models import Tournament
from tournaments.repeats import copying, planning, rhythm
from tournaments.views.common import action, page_context


def _organised(request: HttpRequest, event_id: str) -> tuple[Tournament, User]:
    visitor = Visitor.of(request)
    return access.organised_by(event_id, visitor.user), visitor.as_player()


@action
def again(request: HttpRequest, event_id: str) -> HttpResponse:
    event, organiser = _organised(request, event_id)
    made = copying.run_again(event, organiser, {}, with_entries="entries" in request.POST)
    messages.success(request, _("This is the new event. You can change it under Settings."))
    return redirect("desk", made.id)


@login_required
@require_safe
def coming_dates(request: HttpRequest, event_id: str) -> HttpResponse:
    context = page_context(request, event_id, for_organisers=True)
    event = context["event"]
    refusal = rhythm.why_not_planner(event, Visitor.of(request).as_player())
    context |= {"refusal": refusal, "dates": [] if refusal else planning.coming_dates(event.series)}
    return render(request, "tournaments/repeats/dates.html", context)


@action
def skip(request: HttpRequest, event_id: str) -> HttpResponse:
    event, organiser = _organised(request, event_id)
    skipped = "skip" in request.POST
    day = forms.DateField().clean(request.POST.get("skip" if skipped else "restore"))
    planning.set_skipped(event, organiser, day, skipped=skipped)
    return redirect("event_dates", event_id)


@action
def stop(request: HttpRequest, event_id: str) -> None:
    with access.organising(event_id, Visitor.of(request).user) as event:
        setup.change(event, {"repeat": ""})
    messages.success(request, _("It no longer repeats. The events that are already made stay."))


@action
def enter_last_players(request: HttpRequest, event_id: str) -> None:
    _event, organiser = _organised(request, event_id)
    with running.changing(event_id, organiser) as event:
        planning.enter_last_players(event, organiser)
