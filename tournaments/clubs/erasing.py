"""Erasing the data of a deleted class, which is one that is archived and has no teacher."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from itertools import islice
from typing import Final

from django.db.models import QuerySet
from django.utils import timezone

from accounts.data import delete_account
from config.common.pacing import paced
from games.models import Game
from tournaments import setup
from tournaments.clubs import events
from tournaments.clubs.models import Club, Kind, Role

# About a second's work, so that neither a teacher nor Celery's other tasks wait for long.
STEPS_AT_ONCE: Final = 15
_GAMES_IN_A_STEP: Final = 10
# Until then, the request that deleted the class may itself be erasing.
_LEFT_TO_THE_REQUEST: Final = timedelta(seconds=10)


def erase_some(club: Club) -> None:
    """Each step is a short transaction, and the last takes the class itself."""
    for step in paced(islice(_steps_left(club), STEPS_AT_ONCE)):
        step()


def sweep() -> None:
    closed = Club.objects.filter(
        kind=Kind.CLASS, archived_at__lte=timezone.now() - _LEFT_TO_THE_REQUEST
    )
    if club := closed.exclude(members__role=Role.TEACHER).order_by("archived_at").first():
        erase_some(club)


def _steps_left(club: Club) -> Iterator[Callable[[], object]]:
    for event in events.of(club):
        yield partial(setup.erase, event)
    # A rated game from before an account was moved in stays, since others' ratings rest on it.
    games = Game.objects.filter(classroom=club.id, rated_game=None)
    # A game that is gone need not be made anonymous. One in play ends when its pupils leave.
    yield from _deleting(games.filter(deadline=None))
    for pupil in club.pupils:
        yield partial(delete_account, pupil.user)
    yield from _deleting(games)
    yield club.delete


def _deleting(games: QuerySet[Game]) -> Iterator[Callable[[], object]]:
    while ids := list(games.values_list("id", flat=True)[:_GAMES_IN_A_STEP]):
        yield Game.objects.filter(id__in=ids).delete
