from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import Visitor
from games.catalogue import featured
from games.matchmaking.lobby import public_games, unfinished_games
from games.matchmaking.rated_rooms import seat_in_rated_room
from games.models import Ruleset
from games.ratings import tables

RULESETS_ON_HOME = 8


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    context = {
        "rulesets": list(Ruleset.objects.filter(built_in=True)[:RULESETS_ON_HOME]),
        "own_games": unfinished_games(Visitor.of(request).user),
        "ladder": featured.slugs("ladders")[0],
    }
    return render(request, "matchmaking/home.html", context)


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    context = {
        "ruleset": Ruleset.objects.filter(built_in=True).first(),
        "own_games": unfinished_games(Visitor.of(request).user),
        "ladder": featured.slugs("ladders")[0],
        **public_games(),
    }
    return render(request, "matchmaking/lobby.html", context)


@require_POST
def play_rated(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset = get_object_or_404(Ruleset, slug=tables.require_ladder(slug))
    visitor = Visitor.of(request)
    if not visitor.is_registered:
        messages.info(request, _("A rated game needs an account, to keep your rating in."))
        return redirect_to_login(reverse("rankings", args=[slug]))
    return redirect("game", seat_in_rated_room(visitor.as_player(), ruleset))
