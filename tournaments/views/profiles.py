"""The whole of the two lists that a profile shows the start of."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from config.common.paging import page_of
from games.history.profiles import Profile
from tournaments.presenting import placings_of
from tournaments.table_games import TableGame, seats_seen_by


@require_safe
def placings(request: HttpRequest, username: str) -> HttpResponse:
    shown = Profile.named(username, Visitor.of(request).user)
    page = page_of(placings_of(shown.player, shown.viewer), request.GET.get("cursor"))
    context = {"player": shown.player, "page": page, "placed": page.rows}
    return render(request, "tournaments/profiles/placings.html", context)


@require_safe
def table_games(request: HttpRequest, username: str) -> HttpResponse:
    shown = Profile.named(username, Visitor.of(request).user)
    page = page_of(seats_seen_by(shown.player, shown.viewer), request.GET.get("cursor"))
    context = {"player": shown.player, "page": page, "games": list(map(TableGame.at, page.rows))}
    return render(request, "tournaments/profiles/table_games.html", context)
