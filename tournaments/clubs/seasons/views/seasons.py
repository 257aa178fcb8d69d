from typing import Any, Final

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.visitors import Visitor
from config.common.api.errors import ApiError
from config.common.paging import page_of
from config.common.streaming import download
from tournaments.clubs.clubhouse.views.common import render_tab
from tournaments.clubs.models import Club
from tournaments.clubs.seasons import changes, fixtures
from tournaments.clubs.seasons.exports import table_csv
from tournaments.clubs.seasons.forms import NewSeasonForm, SeasonForm
from tournaments.clubs.seasons.presenting import Fixture, SeasonPage
from tournaments.clubs.seasons.tables import tables_of
from tournaments.clubs.seasons.views.common import (
    for_leaders,
    for_readers,
    for_visitors_or_teachers,
    showing_refusal,
)

SEASONS_ON_A_PAGE: Final = 12


def _context(request: HttpRequest, club: Club, season_id: str) -> dict[str, Any]:
    season = get_object_or_404(club.seasons, pk=season_id)
    page = SeasonPage(season, Visitor.of(request).user, shows_all="all" in request.GET)
    return {"club": club, "season": season, "page": page}


def _render_in_club(
    request: HttpRequest, club: Club, template: str, context: dict[str, Any]
) -> HttpResponse:
    base = "clubs/base.html" if club.is_class else "clubs/clubhouse/base.html"
    return render_tab(request, club, template, context | {"base": base})


@for_visitors_or_teachers
@require_safe
def season_list(request: HttpRequest, club: Club) -> HttpResponse:
    seasons = club.seasons.order_by("-created_at", "id")
    page = page_of(seasons, request.GET.get("cursor"), SEASONS_ON_A_PAGE)
    context = {"page": page, "tables": tables_of(page.rows)}
    return _render_in_club(request, club, "clubs/seasons/list.html", context)


@for_leaders
@require_http_methods(["GET", "POST"])
def new_season(request: HttpRequest, club: Club) -> HttpResponse:
    form = NewSeasonForm(request.POST or None, club)
    if form.is_valid():
        organiser = Visitor.of(request).as_player()
        try:
            return redirect(changes.create(club, organiser, *form.values_and_events()))
        except ApiError as refusal:
            form.add_error(None, str(refusal))
    return _render_in_club(request, club, "clubs/seasons/new.html", {"form": form})


@for_readers
@require_safe
def table(request: HttpRequest, club: Club, season_id: str, template: str) -> HttpResponse:
    return render(request, f"clubs/seasons/{template}.html", _context(request, club, season_id))


@for_readers
@require_safe
def spreadsheet(request: HttpRequest, club: Club, season_id: str) -> HttpResponseBase:
    page = _context(request, club, season_id)["page"]
    chunks = table_csv(page.table, page.real_names)
    return download(request, chunks, "text/csv; charset=utf-8", f"season-{season_id}.csv")


@for_leaders
@require_http_methods(["GET", "POST"])
def settings(request: HttpRequest, club: Club, season_id: str) -> HttpResponse:
    context = _context(request, club, season_id)
    season = context["season"]
    form = SeasonForm(request.POST or None, season)
    if form.is_valid():
        with showing_refusal(request):
            changes.edit(season, Visitor.of(request).as_player(), form.cleaned_data)
        return redirect(season)
    others = [Fixture(each, fixtures.day_of(each), True) for each in fixtures.in_no_season(club.id)]
    context |= {"form": form, "others": others}
    return render(request, "clubs/seasons/settings.html", context)


@for_leaders
@require_POST
def choose_events(request: HttpRequest, club: Club, season_id: str) -> HttpResponse:
    season = get_object_or_404(club.seasons, pk=season_id)
    change = changes.put_in if "add" in request.POST else changes.take_out
    event_id = request.POST.get("add") or request.POST.get("remove", "")
    with showing_refusal(request):
        change(season, event_id.replace("\0", ""), Visitor.of(request).as_player())
    return redirect("season_settings", club.id, season.id)


@for_leaders
@require_POST
def set_closed(request: HttpRequest, club: Club, season_id: str, closed: bool) -> HttpResponse:
    season = get_object_or_404(club.seasons, pk=season_id)
    with showing_refusal(request):
        changes.edit(season, Visitor.of(request).as_player(), {"closed": closed})
    return redirect(season)


@for_leaders
@require_POST
def delete(request: HttpRequest, club: Club, season_id: str) -> HttpResponse:
    changes.delete(get_object_or_404(club.seasons, pk=season_id))
    messages.success(request, _("The season is deleted."))
    return redirect("seasons", club.id)
