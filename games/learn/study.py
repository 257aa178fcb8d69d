"""Replays finished games for their players' choices, away from the write path."""

import logging
from typing import Final, NamedTuple

from django.db import transaction
from msgspec import json

from accounts.models import User
from config.common.turns import in_turns
from games.history.models import Result
from games.history.replay import MOST_MOVES
from games.learn import blind_spots
from games.learn.packs import Pack, packs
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
    found = {game.id: _choices(game, moves[game.id]) for game in in_turns(telling)}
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
    """For the classic pack."""
    return findings_in_packs(user)[0].findings


class PackFindings(NamedTuple):
    pack: Pack
    findings: blind_spots.Findings


def findings_in_packs(user: User) -> list[PackFindings]:
    """The classic pack, and then each other one in which the user has made a choice."""
    counted = user.results.filter(voided=False, flagged=False, game__sealed=False)
    latest = counted.order_by("-ended_at", "-id").values_list("choices", flat=True)
    games, known = (json.decode(each) for each in latest[:GAMES_LOOKED_BACK] if each), packs()
    found = blind_spots.findings_by_pack(games, {key: pack.rules for key, pack in known.items()})
    return [
        PackFindings(pack, found[key])
        for key, pack in known.items()
        if pack.is_classic or found[key].choices
    ]
