from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import Visitor
from config.paging import page_of
from games import featured
from games.models import Ruleset
from games.ratings import ledger, tables
from games.ratings.matchmaking import seat_in_rated_room
from games.ratings.models import Rating


@require_safe
def rankings(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    ladder = tables.require_ladder(slug or featured.slugs("ladders")[0])
    table, user = Rating.objects.table(ladder), Visitor.of(request).user
    page = page_of(table, request.GET.get("cursor"))
    own = list(table.filter(user=user)) if user else []
    tables.rank(page.rows)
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


@require_POST
def play_rated(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset = get_object_or_404(Ruleset, slug=tables.require_ladder(slug))
    visitor = Visitor.of(request)
    if not visitor.is_registered:
        messages.info(request, "A rated game needs an account, to keep your rating in.")
        return redirect_to_login(reverse("rankings", args=[slug]))
    return redirect("game", seat_in_rated_room(visitor.as_player(), ruleset))
