"""Personal bests, and the rows of the solo rankings that follow from them."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import OuterRef, Subquery
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from config.common.locks import Lock
from games.history.models import ALL_TIME, Best, Result, TeamResult
from games.models import Ruleset
from games.rules.step import Snapshot


def week_of(moment: datetime) -> date:
    day = timezone.localdate(moment)
    return day - timedelta(days=day.weekday())


def can_set_one(game: Snapshot) -> bool:
    if not game.setup.stakes.counts_for_bests or game.state.paused_ms is not None:
        return False
    if game.setup.house_rules or any(player.hints for player in game.state.players):
        return False
    if (ruleset := Ruleset.objects.filter(slug=game.setup.ruleset).first()) is None:
        return False
    # Its owner may have edited it since. The site's own events add only hints and a clock.
    now = ruleset.rules
    return replace(game.setup.rules, hints=now.hints, time_limit=now.time_limit) == now


def personal_bests(user: User, slugs: Iterable[str]) -> list[Result]:
    """The user's best in each of these rulesets."""
    own = Result.objects.bests().filter(user=user, ruleset=OuterRef("slug"))
    best_ids = Ruleset.objects.filter(slug__in=slugs).values_list(Subquery(own.values("pk")[:1]))
    return list(Result.objects.filter(pk__in=best_ids).order_by("ruleset"))


def best_before(result: Result) -> Result | None:
    own = Result.objects.bests().filter(user=result.user_id, ruleset=result.ruleset)
    return own.filter(ended_at__lt=result.ended_at).first()


def refresh(results: Iterable[Result]) -> None:
    """Work out again the rows of the solo rankings that these results could be in."""
    rows = {
        (result.user_id, result.ruleset, week)
        for result in results
        if result.solo_order is not None
        for week in (ALL_TIME, week_of(result.ended_at))
    }
    if rows:
        Lock.RESULTS.take()
    for user_id, ruleset, week in rows:
        _refresh(user_id, ruleset, week)


def reset_if_rules_change(instance: Ruleset, **kwargs: Any) -> None:
    """Clear a ruleset's bests when its rules change, since old times no longer compare.

    Built-in rulesets are left alone: their files change only in wording.
    """
    stored = None if instance.built_in else Ruleset.objects.filter(pk=instance.pk).first()
    if stored and stored.rules != instance.rules:
        Best.objects.filter(ruleset=stored.slug).delete()
        TeamResult.objects.filter(ruleset=stored.slug).delete()
        Result.objects.filter(ruleset=stored.slug, solo_order__isnull=False).update(solo_order=None)


def _refresh(user_id: int, ruleset: str, week: date) -> None:
    registered = User.objects.filter(pk=user_id, is_guest=False)
    results = Result.objects.bests().filter(user=user_id, ruleset=ruleset, by_program=False)
    if week != ALL_TIME:
        results = results.filter(ended_at__date__range=(week, week + timedelta(days=6)))
    row: dict[str, Any] = {"user_id": user_id, "ruleset": ruleset, "week": week}
    if registered.exists() and (best := results.first()):
        Best.objects.update_or_create({"result": best, "order": best.solo_order}, **row)
    else:
        Best.objects.filter(**row).delete()
