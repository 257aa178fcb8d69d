from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.visitors import Visitor
from config.common.limits import Limit
from games.learn import drills
from games.learn.blind_spots import pack_key
from games.learn.exercises import GENERAL, WRONG_MS, drills_for, exercise_named
from games.learn.packs import packs
from games.learn.progress import Progress, standings
from games.learn.study import findings_in_packs
from games.models import Ruleset


@require_safe
@never_cache
def drills_page(request: HttpRequest) -> HttpResponse:
    user, came_from, known = Visitor.of(request).user, _variant(request), packs()
    pack = known.get(pack_key(came_from.rules) if came_from else "", known[""])
    context = {
        "slug": came_from and came_from.slug,
        "general": standings(user, GENERAL.values()),
        "packs": known.values(),
        "pack": pack,
        "kinds": standings(user, drills_for(pack)),
        "blind_spots": {
            each.drill_for(spot.kind)
            for each, findings in (findings_in_packs(user) if user else ())
            for spot in findings.blind_spots
        },
    }
    return render(request, "learn/drills.html", context)


@require_safe
@never_cache
def drill_page(request: HttpRequest, kind: str) -> HttpResponse:
    exercise, came_from = exercise_named(kind), _variant(request)
    progress = Progress(Visitor.of(request).user, exercise)
    state = progress.unfinished and drills.state_of(progress.unfinished)
    # Somebody who left long ago is asked first. After a reload, the table comes straight back.
    is_live = state and state["table"] and state["spent_ms"] < exercise.longest_ms
    context = {
        "slug": came_from and came_from.slug,
        "exercise": exercise,
        "progress": progress,
        "start": {
            "pack": exercise.rules.to_keys()["pack"],
            "picks": exercise.picks,
            "tables": exercise.tables,
            "time_limit_ms": exercise.time_limit_ms,
            "wrong_ms": WRONG_MS,
            "state": state if is_live else None,
        },
    }
    return render(request, "learn/drill.html", context)


@require_POST
def drill_step(request: HttpRequest, kind: str) -> HttpResponse:
    cards = request.POST.getlist("card")[: exercise_named(kind).picks]
    user = Visitor.of(request).as_player()
    Limit.COMMANDS.spend(user.pk)
    try:
        return JsonResponse(_step(user, kind, request.POST.get("action"), cards))
    except drills.DrillError as error:
        return JsonResponse({"code": error.code, "detail": str(error)}, status=409)


def _step(user: User, kind: str, action: str | None, cards: list[str]) -> dict[str, Any]:
    match action:
        case "start":
            return drills.state_of(drills.start(user, kind))
        case "show":
            return drills.show(user, kind)
        case "next":
            return drills.go_on(user, kind)
        case "stop":
            drills.stop(user, kind)
            return {"finished": True}
    return drills.claim(user, kind, cards)


def _variant(request: HttpRequest) -> Ruleset | None:
    """The variant being learned, to which the tabs lead back."""
    return Ruleset.objects.filter(slug=slugify(request.GET.get("ruleset", ""))).first()
