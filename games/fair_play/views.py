from typing import Final

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import Visitor
from config.common.paging import page_of
from games.fair_play import rulings
from games.fair_play.models import Ruling
from games.models import Ruleset

ON_A_PAGE: Final = 20


@login_required
@require_safe
@never_cache
def suspicions(request: HttpRequest, *, decided: bool = False) -> HttpResponse:
    rows = rulings.listed_for(Visitor.of(request).as_player(), decided=decided)
    page = page_of(rows, request.GET.get("cursor"), ON_A_PAGE)
    ladders = Ruleset.objects.in_bulk({each.ladder for each in page.rows}, field_name="slug")
    context = {"page": page, "ladders": ladders, "decided": decided}
    return render(request, "fair_play/suspicions.html", context)


@login_required
@require_POST
def rule(request: HttpRequest, suspicion_id: int) -> HttpResponse:
    if (ruling := request.POST.get("ruling", "")) not in Ruling.values:
        raise BadRequest
    rulings.rule(Visitor.of(request).as_player(), suspicion_id, Ruling(ruling))
    return redirect("suspicions")
