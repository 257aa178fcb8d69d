from typing import Final

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import Visitor
from config.common.errors import NotFoundError
from config.common.paging import add_ranks, page_of
from games.catalogue import featured
from games.daily import attempts, days, presenting, schedule, second_looks, standings
from games.daily.models import Kind
from games.daily.previews import preview_of_daily
from games.daily.streaks import Streak
from games.play.creation import COUNTDOWN_SECONDS
from games.rules.describe import what_a_set_is
from games.rules.step import Refused

MONTH_ROWS_SHOWN: Final = 100


@require_safe
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    schedule.close_past_days()
    context = presenting.hub(Visitor.of(request).user)
    # Whoever is still at yesterday's must not have a second clock started for them.
    context["starts"] = _is_from_icon(request) and not context["streak"].pending
    return render(request, "daily/today.html", context | {"link_preview": preview_of_daily()})


def _is_from_icon(request: HttpRequest) -> bool:
    """As far as the server can tell. `daily.js` checks the rest, and then posts the form."""
    from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return "start" in request.GET and not from_elsewhere


@require_safe
@never_cache
def challenge_page(request: HttpRequest, slug: str, day: str | None = None) -> HttpResponse:
    challenge, user = schedule.find(slug, day), Visitor.of(request).user
    attempt = attempts.own_attempt(challenge, user)
    table = challenge.attempts.ranked().select_related("user").only(*presenting.IN_A_ROW)
    page = page_of(table, request.GET.get("cursor"))
    add_ranks(page.rows, table, "order", from_the_top=page.is_first)
    standing, own = attempt and standings.Standing.of(attempt), []
    if attempt and standing and attempt.is_ranked:
        attempt.rank, own = standing.rank, [attempt]
    same_kind = schedule.so_far().filter(ruleset=slug).order_by("date")
    context = {
        "challenge": challenge,
        "link_preview": preview_of_daily(challenge),
        "others": schedule.so_far().filter(date=challenge.date).order_by("id"),
        "before": same_kind.filter(date__lt=challenge.date).last(),
        "after": same_kind.filter(date__gt=challenge.date).first(),
        "definition": what_a_set_is(challenge.rules),
        "attempt": attempt,
        "standing": standing,
        "bars": presenting.histogram(challenge, attempt),
        "found_last": standings.found_last(challenge),
        "page": page,
        "own": own,
    }
    return render(request, "daily/challenge.html", context)


@require_POST
def start(request: HttpRequest, slug: str, day: str | None = None) -> HttpResponse:
    """A button that starts today's names no day, since its page may stay open overnight."""
    challenge, zone = schedule.find(slug, day), request.POST.get("time_zone", "")
    try:
        attempt = attempts.start(
            challenge, Visitor.of(request).as_player(), COUNTDOWN_SECONDS, zone
        )
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("daily")
    response = redirect("game", attempt.game_id)
    second_looks.note(attempt, request, response)
    return response


@require_safe
def sheet(request: HttpRequest, slug: str, day: str) -> HttpResponse:
    challenge = schedule.find(slug, day)
    if challenge.table is None or challenge.solutions is None:
        raise NotFoundError(_("Only a puzzle whose day has closed has a sheet."))
    numbers = {card: number for number, card in enumerate(challenge.table, start=1)}
    answers = sorted(sorted((numbers[card], card) for card in each) for each in challenge.solutions)
    context = {
        "challenge": challenge,
        "definition": what_a_set_is(challenge.rules),
        "answers": answers,
    }
    return render(request, "daily/sheet.html", context)


@require_safe
def archive(request: HttpRequest, month: str | None = None) -> HttpResponse:
    first, user = schedule.read_month(month), Visitor.of(request).user
    held = schedule.so_far().filter(date__gte=first, date__lt=days.next_month(first))
    solved = user.attempts.filter(challenge__in=held, order__isnull=False) if user else []
    solved = [each for each in solved if each.kind != Kind.GUEST or (user and user.is_guest)]
    context = {
        "challenges": held.order_by("-date", "id"),
        "solved": {attempt.challenge_id for attempt in solved},
        "streak": Streak.of(user),
        **presenting.month_calendar(first),
    }
    return render(request, "daily/archive.html", context)


@require_safe
def month_page(request: HttpRequest, slug: str, month: str | None = None) -> HttpResponse:
    first, user = schedule.read_month(month), Visitor.of(request).user
    rows = standings.month_ranking(schedule.require_daily(slug), first)
    own = [row for row in rows[MONTH_ROWS_SHOWN:] if user and row.username == user.username]
    context = {
        "slug": slug,
        "rulesets": featured.rulesets("dailies"),
        "rows": rows[:MONTH_ROWS_SHOWN] + own,
        "best_days": standings.BEST_DAYS,
        **presenting.month_calendar(first),
    }
    return render(request, "daily/month.html", context)
