"""The organisers' pages."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.visitors import Visitor
from config.common.direction import isolated
from config.common.paging import page_of
from tournaments import access, entries, results, rounds, running, setup
from tournaments.errors import EventError
from tournaments.forms import EventForm, HandPairingForm, ResultForm, one_name
from tournaments.loading import load
from tournaments.log.sentences import with_names
from tournaments.models import MOST_ENTRIES, Entry, Tournament
from tournaments.outline import outline as outline_of
from tournaments.presenting import tables_of
from tournaments.roster import clean_name
from tournaments.views.common import action, page_context, with_real_names


def _organising(request: HttpRequest, event_id: str) -> Any:
    return access.organising(event_id, Visitor.of(request).user)


def _number(request: HttpRequest, name: str, least: int = 1, most: int = 2**31) -> int:
    return int(forms.IntegerField(min_value=least, max_value=most).clean(request.POST.get(name)))


@login_required
@require_http_methods(["GET", "POST"])
def event_form(request: HttpRequest, event_id: str | None = None) -> HttpResponse:
    user = Visitor.of(request).as_player()
    context = page_context(request, event_id, for_organisers=True) if event_id else {}
    form = EventForm(user, request.POST or None, context.get("event"))
    if form.is_valid():
        try:
            if event_id is None:
                return redirect("desk", setup.create(user, form.values()).id)
            with _organising(request, event_id) as event:
                setup.change(event, form.values())
            return redirect("desk", event_id)
        except ValidationError as error:
            form.add_faults(error)
        except EventError as error:
            form.add_error(None, str(error))
    context |= {"form": form, "expected": len(context["page"].active) if event_id else 0}
    return render(request, "tournaments/form.html", context)


@login_required
@require_safe
def outline(request: HttpRequest) -> HttpResponse:
    """The rounds and length that the settings would give, for the form to show as one types."""
    typed = request.GET.dict() | {"name": "Outline", "repeat": ""}
    form = EventForm(Visitor.of(request).as_player(), typed)
    expected = request.GET.get("expected", "")[:4]
    if not (form.is_valid() and expected.isdecimal()):
        return HttpResponse(status=204)
    words = outline_of(Tournament(**form.values()), min(max(2, int(expected)), MOST_ENTRIES))
    return HttpResponse(words, "text/plain; charset=utf-8")


@login_required
@require_safe
@never_cache
def desk(request: HttpRequest, event_id: str, template: str = "desk") -> HttpResponse:
    context = page_context(request, event_id, for_organisers=True)
    page, wanted = context["page"], request.GET.get("round")
    shown = page.last and next(
        (each for each in page.rounds if str(each.number) == wanted), page.last
    )
    context |= {"round": shown, "tables": tables_of(shown) if shown else page.latest_tables}
    return render(request, f"tournaments/{template}.html", with_real_names(context))


@login_required
@require_safe
def log(request: HttpRequest, event_id: str) -> HttpResponse:
    context = page_context(request, event_id, for_organisers=True)
    actions = context["event"].actions.select_related("user").order_by("-id")
    lines = page_of(actions, request.GET.get("cursor"))
    with_names(context["event"], lines.rows, show_name=isolated)
    return render(request, "tournaments/log.html", context | {"lines": lines})


@login_required
@require_http_methods(["GET", "POST"])
@never_cache
def pair_by_hand(request: HttpRequest, event_id: str) -> HttpResponse:
    context = with_real_names(page_context(request, event_id, for_organisers=True))
    event, page = context["event"], context["page"]
    contenders = (
        [page.entries[each] for each in load(event).contenders()]
        if event.started_at
        else page.active
    )
    form = HandPairingForm(contenders, request.POST or None)
    if form.is_valid():
        lines = form.cleaned_data["tables"]
        tables = [line for line in lines if len(line) > 1]
        alone = [line[0] for line in lines if len(line) == 1]
        try:
            with _organising(request, event_id) as event:
                running.start_round(event, tables, unpaired=alone)
            return redirect("desk", event_id)
        except EventError as error:
            form.add_error("tables", str(error))
    return render(
        request, "tournaments/by_hand.html", context | {"form": form, "contenders": contenders}
    )


@action
def start_round(request: HttpRequest, event_id: str) -> None:
    with access.organising(event_id, Visitor.of(request).user, starting=True) as event:
        running.start_round(event)


@action
def take_back(request: HttpRequest, event_id: str, number: int) -> None:
    with _organising(request, event_id) as event:
        rounds.take_back(event, number)


@action
def change_event(request: HttpRequest, event_id: str, name: str) -> None:
    if name not in running.ACTIONS:
        raise Http404
    with _organising(request, event_id) as event:
        running.ACTIONS[name](event)


@action
def enter_result(request: HttpRequest, event_id: str, table_id: int) -> None:
    with _organising(request, event_id) as event:
        form = ResultForm(list(event.entries.filter(seats__table=table_id)), request.POST)
        if not form.is_valid():
            raise ValidationError(
                [str(fault) for faults in form.errors.values() for fault in faults]
            )
        results.enter(event, table_id, **form.result())


@action
def add_entry(request: HttpRequest, event_id: str) -> None:
    with _organising(request, event_id) as event:
        entries.add_names(event, [one_name(request.POST.get("name", ""))])


@action
def edit_entry(request: HttpRequest, event_id: str, entry_id: int) -> None:
    with _organising(request, event_id) as event:
        entry: Entry = get_object_or_404(event.entries, pk=entry_id)
        if "name" in request.POST and (name := clean_name(request.POST["name"])) != entry.name:
            entries.rename(event, entry, name)
        bye = {"0": 0.0, "0.5": 0.5, "1": 1.0}.get(request.POST.get("bye", ""))
        if "bye" in request.POST and bye != entry.asked_bye:
            entries.grant_bye(event, entry, bye)
        if "seed" in request.POST and (seed := _number(request, "seed")) != entry.seed:
            entries.move_seed(event, entry, seed)


@action
def all_entries(request: HttpRequest, event_id: str) -> None:
    with _organising(request, event_id) as event:
        if (by := request.POST.get("reseed")) in ("lot", "rating"):
            entries.reseed(event, str(by))
        elif "check-in" in request.POST:
            entries.check_in_all(event)


@action
def organisers(request: HttpRequest, event_id: str) -> None:
    with _organising(request, event_id) as event:
        if "remove" in request.POST:
            setup.remove_organiser(event, _number(request, "remove"))
        else:
            setup.add_organiser(event, forms.CharField().clean(request.POST.get("username")))


@action
def delete(request: HttpRequest, event_id: str) -> HttpResponse:
    classroom = get_object_or_404(Tournament, pk=event_id).classroom
    setup.delete(event_id, Visitor.of(request).user)
    messages.success(request, _("The event is deleted."))
    return redirect("class_events", classroom) if classroom else redirect("tournaments")
