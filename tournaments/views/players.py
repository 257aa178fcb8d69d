"""The pages for players and onlookers."""

from typing import Any, Final

from django.contrib import messages
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import guard, privacy
from accounts.models import User
from accounts.visitors import Visitor
from config.common.errors import NotFoundError
from config.common.limits import Limit
from config.common.paging import page_of
from config.common.streaming import download
from config.common.typed_keys import read_key
from games.matchmaking.lobby import unfinished_games
from tournaments import access, entries, exports, online, overview, rounds, running, slips
from tournaments.clubs.events import real_names
from tournaments.clubs.models import Club, Kind
from tournaments.models import Entry, Status, Tournament
from tournaments.presenting import EventPage, seats_by_name, tables_of
from tournaments.views.common import action, page_context, with_real_names

EVENTS_LISTED: Final = 20


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    if code := "".join(filter(str.isalnum, request.GET.get("code", "").upper())):
        if read_key(code):
            return redirect("slip", code)
        Limit.EVENT_CODES.spend(request.META.get("REMOTE_ADDR"))
        event = Tournament.objects.filter(code=code).first()
        if event and privacy.may_open(Visitor.of(request).user, event.classroom):
            return redirect(event)
        if club := Club.objects.filter(kind=Kind.CLUB, code=code).first():
            return redirect(club.invitation_path)
        messages.error(request, _("No event has that code. Look at it again."))
    events = Tournament.objects.listed_for(Visitor.of(request).user).with_entered()
    past = events.filter(status=Status.FINISHED).order_by("-created_at", "id")
    soonest = (F("starts_at").asc(nulls_last=True), "-created_at")
    context = {
        "own_games": [
            each for each in unfinished_games(Visitor.of(request).user) if each["tournament"]
        ],
        "running": events.filter(status=Status.RUNNING).order_by("-started_at")[:100],
        "coming": events.filter(status=Status.OPEN).order_by(*soonest)[:100],
        "page": page_of(past, request.GET.get("cursor"), EVENTS_LISTED),
    }
    return render(request, "tournaments/list.html", context)


@require_safe
@never_cache
def event_page(request: HttpRequest, event_id: str, template: str = "event") -> HttpResponse:
    context = page_context(request, event_id)
    page = context["page"]
    if template == "projector":
        context["tables"] = tables_of(page.last) if page.last else page.latest_tables
    else:
        context = with_real_names(context)
    # A teacher sees real names in the lists, and so gets their own.
    is_teacher = page.event.classroom and (page.is_organiser or context.get("real_names"))
    if template == "event" and not (page.shows_all or is_teacher):
        context |= _shared_parts(page)
    return render(request, f"tournaments/{template}.html", context)


def _shared_parts(page: EventPage) -> dict[str, Any]:
    shared = overview.for_page(page)
    page.common = shared.page
    table = overview.own_table(page)
    return {
        "shared": shared,
        "parts": shared.parts_for(page.own, table),
        "own_key": shared.key_for(page.own, table),
    }


@require_safe
@never_cache
def round_page(
    request: HttpRequest, event_id: str, number: int, template: str = "round"
) -> HttpResponse:
    context = page_context(request, event_id)
    played = get_object_or_404(context["event"].played_rounds, number=number)
    context |= {"round": played, "tables": tables_of(played)}
    if request.GET.get("by") == "name":
        context["by_name"] = seats_by_name(context["tables"])
    if template != "slips":
        context = with_real_names(context)
    return render(request, f"tournaments/{template}.html", context)


@require_safe
def entry_page(request: HttpRequest, event_id: str, entry_id: int) -> HttpResponse:
    context = page_context(request, event_id)
    entry = get_object_or_404(context["event"].entries, pk=entry_id)
    row = next((each for each in context["page"].standings if each.entry == entry_id), None)
    return render(request, "tournaments/entry.html", context | {"entry": entry, "row": row})


@action
def enter(request: HttpRequest, event_id: str) -> None:
    player = Visitor.of(request).as_player()
    with running.changing(event_id, player) as event:
        entries.enter(event, player)


@action
def change_entry(request: HttpRequest, event_id: str, entry_id: int, name: str) -> None:
    if name not in entries.ACTIONS:
        raise Http404
    with access.changing_entry(event_id, entry_id, Visitor.of(request).user) as (event, entry):
        entries.ACTIONS[name](event, entry)


@action
def play(request: HttpRequest, event_id: str) -> HttpResponse:
    with running.changing(event_id) as event:
        entry = get_object_or_404(event.entries, user=Visitor.of(request).user or 0)
        return redirect("game", rounds.play_next_deal(event, entry))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def open_slip(request: HttpRequest, key: str) -> HttpResponse:
    """Behind the short link on a slip."""
    entry = slips.entry_with(key, request.META.get("REMOTE_ADDR"))
    guard.check(Visitor.of(request).user, {"event_id": entry.tournament_id})
    return take_seat(request, entry.tournament_id, entry.secret)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def take_seat(request: HttpRequest, event_id: str, secret: str) -> HttpResponse:
    """Behind an entry's secret link: lets the visitor play as that entry."""
    visitor, own = Visitor.of(request), Entry.objects.filter(tournament=event_id, secret=secret)
    if (entry := own.first()) is None:
        raise NotFoundError(_("This link seats nobody. Ask the organiser for yours."))
    if visitor.user and entry.user == visitor.user:
        return redirect(entry.tournament)
    is_entered = (
        visitor.is_registered and entry.tournament.entries.filter(user=visitor.user).exists()
    )
    is_taken = entry.user is not None and not (entry.user.is_guest and entry.user.is_active)
    has_seen = entries.has_seen_deals(entry.tournament, visitor.user, entry)
    hindrances = {"is_entered": is_entered, "is_taken": is_taken, "has_seen": has_seen}
    if request.method != "POST" or any(hindrances.values()):
        return render(request, "tournaments/take_seat.html", {"entry": entry, **hindrances})
    with running.changing(event_id) as event:
        online.give_users([own.get()])
        own.update(checked_in=entry.checked_in or event.checking_in)
    visitor.become(get_object_or_404(User, entries__in=own, is_guest=True))
    return redirect(event)


@require_safe
def calendar_file(request: HttpRequest, event_id: str) -> HttpResponse:
    context = page_context(request, event_id)
    if context["event"].starts_at is None:
        raise NotFoundError(_("This event has no start time."))
    content = exports.calendar_file(context["event"], context["link"])
    headers = {"Content-Disposition": content_disposition_header(True, f"tercet-{event_id}.ics")}
    return HttpResponse(content, "text/calendar; charset=utf-8", headers=headers)


@require_safe
@never_cache
def spreadsheet(request: HttpRequest, event_id: str, name: str) -> HttpResponseBase:
    export = {"standings": exports.standings_csv, "results": exports.results_csv}[name]
    event = get_object_or_404(Tournament, pk=event_id)
    chunks = export(event, real_names(event, Visitor.of(request).user))
    return download(request, chunks, "text/csv; charset=utf-8", f"{name}-{event_id}.csv")
