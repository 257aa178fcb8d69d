"""A club's tabs Rankings and Daily."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from config.common.paging import add_ranks, page_of
from games.catalogue import featured
from games.daily import schedule
from games.history.bests import week_of
from games.history.models import ALL_TIME
from games.models import Ruleset
from games.ratings.tables import require_ladder
from tournaments.clubs.clubhouse import rankings
from tournaments.clubs.clubhouse.views.common import for_visitors, render_tab
from tournaments.clubs.models import Club


@for_visitors
@require_safe
def ratings(request: HttpRequest, club: Club, slug: str | None = None) -> HttpResponse:
    ladders = featured.rulesets("ladders")
    ruleset = get_object_or_404(Ruleset, slug=require_ladder(slug)) if slug else ladders[0]
    table = _ranked(request, rankings.ratings(club, ruleset.slug), "-rating")
    context = {"ruleset": ruleset, "ladders": ladders, **table}
    return render_tab(request, club, "clubs/clubhouse/rankings/ratings.html", context)


@for_visitors
@require_safe
def bests(request: HttpRequest, club: Club, slug: str | None = None) -> HttpResponse:
    solo = [each for each in Ruleset.objects.filter(built_in=True) if each.rules.min_players == 1]
    ruleset = get_object_or_404(Ruleset, slug=slug) if slug else solo[0]
    all_time = request.GET.get("period") == "all"
    week = ALL_TIME if all_time else week_of(timezone.now())
    table = _ranked(request, rankings.bests(club, ruleset.slug, week), "order")
    context = {"ruleset": ruleset, "rulesets": solo, "all_time": all_time, **table}
    return render_tab(request, club, "clubs/clubhouse/rankings/bests.html", context)


@for_visitors
@require_safe
def daily(
    request: HttpRequest, club: Club, slug: str | None = None, day: str | None = None
) -> HttpResponse:
    challenge = schedule.find(slug or featured.slugs("dailies")[0], day)
    same_kind = schedule.so_far().filter(ruleset=challenge.ruleset).order_by("date")
    context = {
        "challenge": challenge,
        "others": schedule.so_far().filter(date=challenge.date).order_by("id"),
        "before": same_kind.filter(date__lt=challenge.date).last(),
        "after": same_kind.filter(date__gt=challenge.date).first(),
        **_ranked(request, rankings.daily(club, challenge), "order"),
    }
    return render_tab(request, club, "clubs/clubhouse/rankings/daily.html", context)


def _ranked(request: HttpRequest, table: QuerySet[Any], by: str) -> dict[str, Any]:
    """A page of the table, and as its `rows` those of the page and then the visitor's own."""
    page = page_of(table, request.GET.get("cursor"))
    own = [
        each for each in table.filter(user=Visitor.of(request).user or 0) if each not in page.rows
    ]
    add_ranks(page.rows, table, by, from_the_top=page.is_first)
    add_ranks(own, table, by)
    return {"page": page, "rows": page.rows + own}
