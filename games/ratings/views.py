from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from config.common.paging import page_of
from games.catalogue import featured
from games.ratings import ledger, tables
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
