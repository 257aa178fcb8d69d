"""Seats two people at a new game, for a challenge or for the queue.

Every change to a challenge or a place is made under one lock, `one_at_a_time`. What is read under
it still holds at the commit, in any number of workers, and so nobody is seated twice.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Final

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.social import notices
from config.common.locks import Lock
from games.matchmaking.models import Challenge, ChallengeStatus, QueuePlace
from games.models import Ruleset, Seat
from games.play import creation, store
from games.rules.step import Refused, Snapshot
from games.sentences import ratings

PLAYERS: Final = 2
# Longer than a room's, since both players have a page to load first.
COUNTDOWN_SECONDS: Final = 5
# So long after the deal, a player who has not come forfeits, and the game is not rated.
GRACE_SECONDS: Final = 15


class AlreadyPlaying(Refused):
    def __init__(self, game_id: str) -> None:
        super().__init__("already_playing", _("Finish or resign your game with others first."))
        self.game_id = game_id


@contextmanager
def one_at_a_time() -> Iterator[None]:
    with transaction.atomic():
        Lock.MATCHMAKING.take()
        yield


def require_no_program(user: User) -> None:
    """Before looking for a rated game, which a program would make unrated for the other."""
    if user.is_automated:
        raise Refused("automated", ratings.unrated_program())


def is_for_two(ruleset: Ruleset) -> bool:
    rules = ruleset.rules
    return rules.min_players <= PLAYERS <= rules.max_players


def games_with_others(user_ids: Collection[int]) -> dict[int, Snapshot]:
    """By user id, the game that keeps each of these people from being seated, if any.

    A room that has not started does not, and nor does a game alone or against bots.
    """
    seats = Seat.objects.filter(user__in=user_ids, score__isnull=True, game__deadline__isnull=False)
    return {
        person.user_id: game
        for game in store.load_many(set(seats.values_list("game", flat=True))).values()
        if (game.board or game.state.starts_at) and not game.is_at_one_device
        for person, player in zip(game.people, game.state.players, strict=True)
        if person.user_id is not None and person.user_id in user_ids and not player.resigned
    }


def seat(players: Sequence[User], ruleset: Ruleset, *, rated: bool) -> str:
    """Start a game's countdown, and end whatever else its players were waiting for.

    Call it under `one_at_a_time`, for players who are in no `games_with_others`.
    """
    # A public game is listed in the lobby, which would show that its players are online.
    private = any(player.preferences.get("hide_online") for player in players)
    setup = creation.make_setup(ruleset, private=private, rated=rated)
    table = (setup, [store.person_of(player) for player in players])
    [game_id] = creation.open_reserved([table], COUNTDOWN_SECONDS, GRACE_SECONDS)
    QueuePlace.objects.filter(user__in=players).delete()
    Challenge.objects.filter(sender__in=players).end(ChallengeStatus.WITHDRAWN)
    notices.nudge()
    return game_id
