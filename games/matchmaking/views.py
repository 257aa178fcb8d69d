from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.visitors import Visitor
from games.catalogue import featured
from games.catalogue.gentle import is_for_beginners
from games.catalogue.groups import first_game
from games.matchmaking import whereabouts
from games.matchmaking.habits import last_played_gently, usual_ruleset
from games.matchmaking.lobby import picked_for_home, public_games, queues, unfinished_games
from games.matchmaking.rated_rooms import seat_in_rated_room
from games.models import Ruleset
from games.ratings import tables
from games.rules.state import Status
from games.rules.step import Refused

RULESETS_ON_HOME = 8


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = Visitor.of(request).user
    if user and user.is_pupil:
        ruleset = usual_ruleset(user) or Ruleset.objects.get(slug=first_game())
        own = {"ruleset": ruleset, "own_games": unfinished_games(user)}
        return render(request, "matchmaking/pupil_home.html", own)
    rulesets = featured.rulesets("home")[:RULESETS_ON_HOME]
    context = _shared_context(user) | {"rulesets": rulesets, "ruleset": next(iter(rulesets), None)}
    is_playing = any(game["status"] == Status.PLAYING for game in context["own_games"])
    if user and (is_playing or user.results.exists()):
        context["usual"] = usual = usual_ruleset(user) or rulesets[0]
        context["usual_is_gentle"] = is_for_beginners(usual) or last_played_gently(user, usual)
        context["usual_is_rated"] = usual.slug in featured.slugs("ladders")
    context["own_ids"] = {game["id"] for game in context["own_games"]}
    return render(request, "matchmaking/home.html", context | picked_for_home(context))


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    context = _shared_context(Visitor.of(request).user)
    context["ruleset"] = Ruleset.objects.filter(built_in=True).first()
    return render(request, "matchmaking/lobby.html", context)


def _shared_context(user: User | None) -> dict[str, Any]:
    follows_anybody = user is not None and user.follows.exists()
    return {
        "own_games": unfinished_games(user),
        "ladder": featured.slugs("ladders")[0],
        "counts": whereabouts.counts(),
        "follows_anybody": follows_anybody,
        "friends": whereabouts.friends_here(user) if user and follows_anybody else [],
        "queues": queues(),
        **public_games(),
    }


@require_POST
def play_rated(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset = get_object_or_404(Ruleset, slug=tables.require_ladder(slug))
    visitor = Visitor.of(request)
    if not visitor.is_registered:
        messages.info(request, _("A rated game needs an account, to keep your rating in."))
        return redirect_to_login(reverse("rankings", args=[slug]))
    try:
        return redirect("game", seat_in_rated_room(visitor.as_player(), ruleset))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("rankings", slug)
