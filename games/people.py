"""Keeps games in step with what happens to their players' accounts."""

from typing import Any

from django.db import transaction

from accounts.models import User
from games import store
from games.listings import games_of
from games.live.writer import submit
from games.models import Game, Seat
from games.rules.commands import Refresh
from games.write import Submission


def refresh_games_of(user: User, **kwargs: Any) -> None:
    for game_id in _unfinished_games(user):
        submit(Submission(game_id, Refresh()))


def hand_over_seats(guest: User, user: User, **kwargs: Any) -> None:
    with transaction.atomic():
        store.load_many(_unfinished_games(guest), lock=True)
        Game.objects.filter(keeper=guest).update(keeper=user)
        # Nobody sits twice: where both played, the guest keeps their seat.
        Seat.objects.filter(user=guest).exclude(game__seats__user=user).update(user=user)
    refresh_games_of(user)


def _unfinished_games(user: User) -> list[str]:
    games = games_of(user).filter(deadline__isnull=False)
    return list(games.values_list("id", flat=True))
