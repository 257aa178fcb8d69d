"""Teams' best times. A team is its set of people, so it needs no name and no founding."""

from collections.abc import Iterable, Sequence
from datetime import datetime, time
from hashlib import sha256

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.history import bests
from games.history.models import Outcome, Result, TeamResult, TeamResultQuerySet
from games.rules.solo import team_result
from games.rules.step import Snapshot
from games.rules.times import to_datetime


def record(games: Sequence[Snapshot]) -> None:
    TeamResult.objects.bulk_create(filter(None, map(_result_of, games)))


def played_by(user: User) -> TeamResultQuerySet:
    return TeamResult.objects.filter(game__results__user=user)


def bests_among(results: QuerySet[Result], most: int) -> list[TeamResult]:
    """Each team's best in each ruleset, from the games of these results. The latest come first."""
    games = results.filter(outcome=Outcome.TEAM, voided=False, flagged=False).values("game")
    worst_first = TeamResult.objects.filter(game__in=games).order_by("-order", "-id")
    rows = worst_first.values_list("team", "ruleset", "id")
    latest = sorted({(team, ruleset): pk for team, ruleset, pk in rows}.values())[-most:]
    return list(TeamResult.objects.filter(pk__in=latest).order_by("-id").with_members())


def best_before(result: TeamResult) -> TeamResult | None:
    own = TeamResult.objects.counting().filter(team=result.team, ruleset=result.ruleset)
    return own.filter(id__lt=result.pk).order_by("order").first()


def ranking(ruleset: str, *, all_time: bool) -> QuerySet[TeamResult]:
    results = TeamResult.objects.rankable().filter(ruleset=ruleset)
    if not all_time:
        monday = bests.week_of(timezone.now())
        results = results.filter(
            ended_at__gte=timezone.make_aware(datetime.combine(monday, time.min))
        )
    return results.bests().with_members()


def regroup(user: User) -> None:
    """After a guest's games have passed to `user`, their teams are the account's teams."""
    results = list(played_by(user).with_members())
    for result in results:
        result.team = _key(member.pk for member in result.members)
    TeamResult.objects.bulk_update(results, ["team"], batch_size=500)


def _result_of(game: Snapshot) -> TeamResult | None:
    user_ids = [person.user_id for person in game.people if person.user_id is not None]
    # A bot has no user, and its team has no best.
    if len(user_ids) < len(game.people) or not (result := team_result(game)):
        return None
    if not bests.can_set_one(game):
        return None
    return TeamResult(
        game_id=game.id,
        team=_key(user_ids),
        ruleset=game.setup.ruleset,
        ended_at=to_datetime(game.state.ended_at or 0),
        measure=result.measure,
        score=result.score,
        time_ms=result.time_ms,
        order=result.order,
    )


def _key(user_ids: Iterable[int]) -> str:
    return sha256(str(sorted(user_ids)).encode()).hexdigest()
