"""A club's first tab, and its events."""

from typing import Final

from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_http_methods, require_safe

from accounts.visitors import Visitor
from config.common.paging import page_of
from tournaments.clubs import events
from tournaments.clubs.clubhouse import membership
from tournaments.clubs.clubhouse.views.common import for_organisers, for_visitors, render_tab
from tournaments.clubs.clubhouse.views.members import invitation_context
from tournaments.clubs.models import Club
from tournaments.clubs.views.classes import pupil_list
from tournaments.clubs.views.events import answer_new_event
from tournaments.forms import EventForm
from tournaments.models import Status, TournamentQuerySet

EVENTS_IN_OVERVIEW: Final = 4
MOST_EVENTS_AHEAD: Final = 100


def club_or_class(request: HttpRequest, club_id: str) -> HttpResponseBase:
    """The two share this address. What the visitor may not see is refused as a class would be."""
    is_club = Club.objects.seen_by(Visitor.of(request).user).filter(pk=club_id).exists()
    return (overview if is_club else pupil_list)(request, club_id)


@for_visitors
@require_safe
def overview(request: HttpRequest, club: Club) -> HttpResponse:
    context = {
        "ahead": _ahead(request, club)[:EVENTS_IN_OVERVIEW],
        "past": _past(request, club)[:EVENTS_IN_OVERVIEW],
        "size": club.active_members.count(),
        "is_removed": membership.is_removed(club, Visitor.of(request).user),
        **invitation_context(request, club),
    }
    return render_tab(request, club, "clubs/clubhouse/overview.html", context)


@for_visitors
@require_safe
def event_list(request: HttpRequest, club: Club) -> HttpResponse:
    context = {
        "ahead": _ahead(request, club)[:MOST_EVENTS_AHEAD],
        "page": page_of(_past(request, club), request.GET.get("cursor")),
    }
    return render_tab(request, club, "clubs/clubhouse/events.html", context)


@for_organisers
@require_http_methods(["GET", "POST"])
def new_event(request: HttpRequest, club: Club) -> HttpResponse:
    form = EventForm(Visitor.of(request).as_player(), request.POST or None, club=club)
    return answer_new_event(request, club, form, "clubs/clubhouse/new_event.html")


def _listed(request: HttpRequest, club: Club) -> TournamentQuerySet:
    return events.of(club).listed_for(Visitor.of(request).user).with_entered()


def _ahead(request: HttpRequest, club: Club) -> TournamentQuerySet:
    return events.soonest_first(_listed(request, club))


def _past(request: HttpRequest, club: Club) -> TournamentQuerySet:
    finished = _listed(request, club).filter(status=Status.FINISHED)
    return finished.annotate(held_at=Coalesce("started_at", "created_at")).order_by(
        "-held_at", "id"
    )
