from datetime import date
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from config.common.address import invitation_address
from config.common.errors import NotFoundError
from config.common.paging import add_ranks, page_of
from config.common.turns import in_turns
from games.history import bests, replay, teams
from games.history.charts import line_chart
from games.history.forms import HistoryFilter
from games.history.models import ALL_TIME, Best, TeamResult
from games.history.profiles import RECENT_GAMES, Profile, Tally
from games.history.quickest import quickest_set
from games.models import Game, Ruleset
from games.play import store
from games.play.disclosure import view_for
from games.play.page_names import names_for_scripts
from games.play.previews import preview_of_game
from games.ratings import tables
from games.ratings.models import RatingChange
from games.records.export import record_of
from games.rules.solo import Measure

GAMES_ON_PROFILE: Final = 8
GAMES_ON_A_PAGE: Final = 25
GAMES_IN_A_CHART: Final = 100


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    shown = Profile.named(username, Visitor.of(request).user)
    results, ratings = list(shown.history()[:GAMES_ON_PROFILE]), list(shown.ratings.values())
    shown.add_rating_changes(results)
    for rating in ratings:
        tables.rank([rating])
    context = {
        "profile": shown,
        "player": shown.player,
        "ratings": ratings,
        "results": results,
        "bests": shown.bests(),
        "team_bests": shown.team_bests(),
        "score": shown.score(),
        "rivals": shown.rivals(),
        **_progress(shown, request.GET.get("ruleset")),
    }
    return render(request, "history/profile.html", context)


def _progress(shown: Profile, wanted: str | None) -> dict[str, object]:
    if not shown.played:
        return {}
    chosen = next((each for each in shown.played if each.ruleset.slug == wanted), shown.played[0])
    latest = shown.latest(chosen.ruleset.slug, GAMES_IN_A_CHART)
    speeds = [
        (each.ended_at, each.sets_ms / each.sets / 1000)
        for each in latest
        if each.sets and not each.flagged
    ]
    ratings = shown.rating_history(chosen.ruleset.slug).values_list("at", "rating")
    return {
        "chosen": chosen,
        "recent": Tally.of(latest[:RECENT_GAMES]),
        "speed_chart": line_chart(speeds[::-1], smoothing=5),
        "rating_chart": line_chart(list(ratings[:GAMES_IN_A_CHART])[::-1]),
    }


@require_safe
def history(request: HttpRequest, username: str) -> HttpResponse:
    shown = Profile.named(username, Visitor.of(request).user)
    form = HistoryFilter(request.GET, shown.rulesets.values())
    # A filter that cannot be read matches nothing, and not everything.
    results = shown.history(**form.wanted()) if form.is_valid() else shown.history().none()
    page = page_of(results, request.GET.get("cursor"), GAMES_ON_A_PAGE)
    shown.add_rating_changes(page.rows)
    context = {"profile": shown, "player": shown.player, "form": form, "page": page}
    return render(request, "history/history.html", context)


@require_safe
def solo_rankings(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    built_in = [
        each for each in Ruleset.objects.filter(built_in=True) if each.rules.min_players == 1
    ]
    ruleset = get_object_or_404(Ruleset, slug=slug) if slug else built_in[0]
    if ruleset.rules.min_players > 1:
        raise NotFoundError(_("That ruleset is not played alone."))
    all_time, user = request.GET.get("period") == "all", Visitor.of(request).user
    week: date = ALL_TIME if all_time else bests.week_of(timezone.now())
    table = Best.objects.table(ruleset.slug, week)
    page = page_of(table, request.GET.get("cursor"))
    own = list(table.filter(user=user)) if user else []
    add_ranks(page.rows, table, "order", from_the_top=page.is_first)
    add_ranks(own, table, "order")
    context = {
        "ruleset": ruleset,
        "rulesets": built_in,
        "measure": Measure.of(ruleset.rules),
        "all_time": all_time,
        "page": page,
        "own": own,
    }
    return render(request, "history/solo_rankings.html", context)


@require_safe
def team_rankings(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    built_in = [each for each in Ruleset.objects.filter(built_in=True) if each.rules.cooperative]
    ruleset = get_object_or_404(Ruleset, slug=slug) if slug else next(iter(built_in), None)
    if ruleset is None or not ruleset.rules.cooperative:
        raise NotFoundError(_("That ruleset is not played as a team."))
    all_time = request.GET.get("period") == "all"
    table = teams.ranking(ruleset.slug, all_time=all_time)
    page = page_of(table, request.GET.get("cursor"))
    add_ranks(page.rows, table, "order", from_the_top=page.is_first)
    context = {
        "ruleset": ruleset,
        "rulesets": built_in,
        "measure": Measure.of(ruleset.rules),
        "all_time": all_time,
        "page": page,
    }
    return render(request, "history/team_rankings.html", context)


@require_safe
def replay_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game, id=game_id)
    record = record_of(game)
    if record is None or record["started_at"] is None:
        return redirect(game)
    played = store.load(game_id)
    view = view_for(None, played)
    start = {
        "game": view,
        **names_for_scripts(view),
        "frames": list(in_turns(replay.frames(record))),
        "deck": record["deck"],
        "address": invitation_address(request) + request.path,
        "most_sets": replay.MOST_SETS_SHOWN,
    }
    context = {
        "game": game,
        "start": start,
        "cut_short": len(record["moves"]) > replay.MOST_MOVES,
        "link_preview": preview_of_game(played),
    }
    return render(request, "history/replay.html", context)


@require_safe
@never_cache
def summary(request: HttpRequest, game_id: str) -> HttpResponse:
    """The part of a finished game's page that shows ratings, bests and the quickest set."""
    game, user = get_object_or_404(Game, id=game_id, deadline=None), Visitor.of(request).user
    own = game.results.filter(user=user).first() if user else None
    changes = RatingChange.objects.filter(rated_game__game=game, user__is_deleted=False)
    team = TeamResult.objects.filter(game=game).first() if own else None
    context = {
        "game": game,
        "own": own,
        "team": team,
        "team_before": team and teams.best_before(team),
        "best_before": own and own.solo_order is not None and bests.best_before(own),
        "quickest": quickest_set(store.load(game_id), user.pk if user else None),
        "own_change": changes.filter(user=user).first() if own else None,
        "changes": changes.select_related("user").order_by("-change"),
    }
    return render(request, "history/_summary.html", context)
