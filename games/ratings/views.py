from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from config.common.paging import page_of
from games.catalogue import featured
from games.play import store
from games.ratings import ledger, tables
from games.ratings.forecasts import forecasts_of
from games.ratings.models import Rating


@require_safe
def rankings(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    ladder = tables.require_ladder(slug or featured.slugs("ladders")[0])
    table, user = Rating.objects.table(ladder), Visitor.of(request).user
    page = page_of(table, request.GET.get("cursor"))
    own = list(table.filter(user=user)) if user else []
    tables.rank(page.rows, from_the_top=page.is_first)
    tables.rank(own)
    ladders = featured.rulesets("ladders")
    context = {
        "ruleset": next(each for each in ladders if each.slug == ladder),
        "ladders": ladders,
        "page": page,
        "own": own,
        "games_to_rank": ledger.GAMES_TO_RANK,
        "opponents_to_rank": ledger.OPPONENTS_TO_RANK,
    }
    return render(request, "ratings/rankings.html", context)


@require_safe
@never_cache
def forecast(request: HttpRequest, game_id: str) -> HttpResponse:
    """The part of a game's page that tells a player what is at stake."""
    game, user = store.load(game_id), Visitor.of(request).user
    context = {
        "forecast": next((f for f in forecasts_of(game) if user and f.user_id == user.pk), None),
        # A room says so by itself, but a game that the site seats has only its countdown.
        "why_unrated": game.state.starts_at and game.state.why_unrated,
    }
    return render(request, "ratings/_forecast.html", context)
