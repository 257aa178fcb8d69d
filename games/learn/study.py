"""Replays finished games for their players' choices, away from the write path."""

import logging
from typing import Final

from django.db import transaction
from msgspec import json

from accounts.models import User
from games.history.models import Result
from games.history.replay import MOST_MOVES
from games.learn import blind_spots
from games.play import store
from games.records.export import moves_of
from games.rules.record import Move, ReplayError, make_record
from games.rules.step import Snapshot

logger = logging.getLogger(__name__)

GAMES_LOOKED_BACK: Final = 150


def study_new_games(most: int) -> int:
    """Note the choices in the newest results that lack them, and return how many there were."""
    waiting = list(
        Result.objects.filter(choices__isnull=True).only("game", "user").order_by("-id")[:most]
    )
    if not waiting:
        return 0
    games = store.load_many({result.game_id for result in waiting})
    telling = [game for game in games.values() if blind_spots.can_tell(game.setup.rules)]
    moves = moves_of([game.id for game in telling])
    found = {game.id: _choices(game, moves[game.id]) for game in telling}
    with transaction.atomic():
        for result in waiting:
            seat = (
                games[result.game_id].seat_of(result.user_id) if result.game_id in found else None
            )
            choices = {} if seat is None else found[result.game_id].get(seat, {})
            Result.objects.filter(pk=result.pk).update(choices=json.encode(choices).decode())
    return len(waiting)


def _choices(game: Snapshot, moves: list[Move]) -> dict[int, blind_spots.Choices]:
    try:
        return blind_spots.choices_by_seat(make_record(game, moves[:MOST_MOVES], 0))
    except ReplayError as error:
        # One bad game must not keep the others from being studied.
        logger.error("Game %s does not replay, at move %s: %s", game.id, error.move, error)
        return {}


def findings_for(user: User) -> blind_spots.Findings:
    counted = user.results.filter(voided=False, flagged=False, game__sealed=False)
    latest = counted.order_by("-ended_at", "-id").values_list("choices", flat=True)
    return blind_spots.findings(json.decode(each) for each in latest[:GAMES_LOOKED_BACK] if each)
