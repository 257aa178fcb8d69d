"""Stores how each game went for its players."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from games.history import bests, teams
from games.history.models import Outcome, Result
from games.models import Game, Review
from games.rules.solo import solo_result
from games.rules.step import Snapshot
from games.rules.times import to_datetime


def record(games: Sequence[Snapshot], flagged: Collection[str], **kwargs: Any) -> None:
    results = [each for game in games for each in _results(game, flagged=game.id in flagged)]
    Result.objects.bulk_create(results)
    bests.refresh(results)
    teams.record(games)


def correct(games: QuerySet[Game], **kwargs: Any) -> None:
    results, own = Result.objects.filter(game__in=games), Game.objects.filter(id=OuterRef("game"))
    results.update(
        voided=Exists(own.filter(voided=True)), flagged=Exists(own.filter(review=Review.FLAGGED))
    )
    bests.refresh(results.exclude(solo_order=None))


def _results(game: Snapshot, *, flagged: bool) -> Iterator[Result]:
    setup = game.setup
    shared = {
        "game_id": game.id,
        "ruleset": setup.ruleset,
        "ended_at": to_datetime(game.state.ended_at or 0),
        "private": setup.private,
        "rated": setup.rated,
        "flagged": flagged,
        "time_ms": game.duration_ms + game.penalty_ms,
    }
    if setup.keeper_id:
        yield Result(user_id=setup.keeper_id, outcome=Outcome.SHARED, **shared)
    solo = solo_result(game)
    for seat, (person, player) in enumerate(zip(game.people, game.state.players, strict=True)):
        if person.user_id is not None:
            yield Result(
                user_id=person.user_id,
                outcome=_outcome(game, seat),
                rank=None if setup.scores_hidden else player.rank,
                score=player.score,
                sets=player.sets,
                wrong=player.wrong,
                sets_ms=sum(game.set_times(seat)),
                measure=solo.measure if solo else "",
                solo_order=solo.order if solo and bests.can_set_one(game) else None,
                by_program=player.by_program,
                **shared,
            )


def _outcome(game: Snapshot, seat: int) -> Outcome:
    ranks = [player.rank for player in game.state.players]
    if len(ranks) == 1:
        return Outcome.ALONE
    if game.is_team_game:
        return Outcome.TEAM
    if game.setup.scores_hidden:
        return Outcome.LESSON
    if ranks[seat] != 1:
        return Outcome.LOST
    return Outcome.TIED if set(ranks) == {1} else Outcome.WON
