"""Keeps the ratings, which follow from the results of the rated games in order.

Rating a new game, correcting an old one and rebuilding are one operation: replaying a ladder from
some game on. Play would wait for a long transaction, so a replay goes in slices, and a `Replay` row
says where it goes on. A game that ends meanwhile is rated at once, and again when the replay
reaches it.
"""

from collections.abc import Sequence
from typing import Any, Final

from django.db import connection, transaction
from django.db.models import Exists, Min, OuterRef, QuerySet

from config.common.commits import after_commit
from config.common.locks import Lock
from config.common.pacing import paced
from games.models import Game
from games.ratings.changes import GAMES_TO_RANK, OPPONENTS_TO_RANK, Ended, rate, read
from games.ratings.models import RatedGame, Rating, RatingChange, RatingModel, Replay
from games.rules.step import Snapshot

__all__ = [
    "GAMES_TO_RANK",
    "OPPONENTS_TO_RANK",
    "rate_corrected",
    "rate_ended",
    "rebuild",
    "replay_some",
]

# A correction that reaches no further back is replayed whole, in its own transaction.
RECENT_GAMES: Final = 16
GAMES_A_SLICE: Final = 2
# So many are done in a moderator's request, and in each run of the task.
SLICES_A_RUN: Final = 80

# Plain SQL, since play waits for a slice.
_TAKE_OVER: Final = """
    DELETE FROM ratings_replay WHERE start_id IN
    (SELECT id FROM ratings_ratedgame WHERE ladder = %s AND id BETWEEN %s AND %s)
"""
_GO_ON_AFTER: Final = """
    INSERT INTO ratings_replay (start_id)
    SELECT id FROM ratings_ratedgame WHERE ladder = %s AND id > %s ORDER BY id LIMIT 1
    ON CONFLICT DO NOTHING
"""


def rate_ended(games: Sequence[Snapshot], **kwargs: Any) -> None:
    for game in games:
        if game.setup.rated:
            # One game at a time, site-wide, since the next may have one of the same players.
            Lock.RESULTS.take()
            rated = RatedGame.objects.create(
                game_id=game.id, ladder=game.setup.ruleset, model=RatingModel.SHARES
            )
            rate(rated.ladder, read([rated.pk]))


@transaction.atomic
def rate_corrected(games: QuerySet[Game], **kwargs: Any) -> None:
    """A long replay begins after the commit, and Celery does what the request leaves of it."""
    Lock.RESULTS.take()
    rated = RatedGame.objects.filter(game__in=games)
    for ladder, first in rated.values_list("ladder").annotate(Min("id")):
        ids = _games_from(ladder, first, RECENT_GAMES + 1)
        if len(ids) <= RECENT_GAMES:
            rate(ladder, read(ids))
            continue
        _replay_later(first)
        # It need not wait for a longer replay that is under way.
        own = Replay.objects.filter(start__ladder=ladder, start__gte=first)
        after_commit(replay_some, own)


def replay_some(replays: QuerySet[Replay]) -> None:
    for _ in paced(range(SLICES_A_RUN)):
        if (earliest := replays.values_list("start__ladder", "start").first()) is None:
            return
        ladder, first = earliest
        _replay_a_slice(ladder, read(_games_from(ladder, first, GAMES_A_SLICE)))


def rebuild() -> int:
    """Work out every rating again, and return how many there are."""
    missing = Game.objects.filter(rated=True, deadline=None, rated_game=None, board__isnull=False)
    in_order = list(missing.order_by("changed_at").values_list("id", "ruleset"))
    for game_id, ladder in paced(in_order):
        _add_to_ladder(game_id, ladder)
    for _, first in RatedGame.objects.values_list("ladder").annotate(Min("id")):
        with transaction.atomic():
            Lock.RESULTS.take()
            _replay_later(first)
    while Replay.objects.exists():
        replay_some(Replay.objects.all())
    _drop_ratings_without_games()
    return Rating.objects.count()


def _games_from(ladder: str, first: int, most: int) -> list[int]:
    ahead = RatedGame.objects.filter(ladder=ladder, id__gte=first).order_by("id")
    return list(ahead.values_list("id", flat=True)[:most])


def _replay_later(first: int) -> None:
    Replay.objects.bulk_create([Replay(start_id=first)], ignore_conflicts=True)


@transaction.atomic
def _replay_a_slice(ladder: str, games: Sequence[Ended]) -> None:
    """Moves a replay past these games. It takes over any other that it catches up with."""
    Lock.RESULTS.take()
    first, last = games[0].rated_id, games[-1].rated_id
    with connection.cursor() as cursor:
        cursor.execute(_TAKE_OVER, [ladder, first, last])
        # Otherwise somebody else has moved it on since the games were read.
        if cursor.rowcount:
            rate(ladder, games)
            cursor.execute(_GO_ON_AFTER, [ladder, last])


@transaction.atomic
def _add_to_ladder(game_id: str, ladder: str) -> None:
    Lock.RESULTS.take()
    rated, _ = RatedGame.objects.get_or_create(
        {"ladder": ladder, "model": RatingModel.SHARES}, game_id=game_id
    )
    _replay_later(rated.pk)


def _drop_ratings_without_games() -> None:
    own = RatingChange.objects.filter(user=OuterRef("user"), ladder=OuterRef("ladder"))
    baseless = Rating.objects.filter(~Exists(own))
    for rating_id in paced(list(baseless.values_list("id", flat=True))):
        with transaction.atomic():
            Lock.RESULTS.take()
            baseless.filter(id=rating_id).delete()
