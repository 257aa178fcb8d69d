"""Finds a room for a player who has pressed "Play rated"."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from config.common.locks import Lock
from games.matchmaking import seating
from games.matchmaking.lobby import wants_players
from games.models import Game, Ruleset
from games.play import creation, store
from games.play.eligibility import MOST_PLAYERS, daily_limit
from games.play.write import Submission
from games.play.writer import submit
from games.rules.commands import JoinIfRoom
from games.rules.state import Status
from games.rules.step import Outcome, Snapshot


def seat_in_rated_room(user: User, ruleset: Ruleset) -> str:
    """Join the room that has waited longest, or open one. Returns its id."""
    seating.require_no_program(user)
    refused: list[str] = []
    while True:
        with transaction.atomic():
            # Two who ask at once must end up in one room.
            Lock.MATCHMAKING.take()
            room = _best_room(user, ruleset, refused) or creation.open_game(
                user, creation.make_setup(ruleset, rated=True)
            )
        if room.is_played_by(user.pk):
            return room.id
        joining = Submission(room.id, JoinIfRoom(MOST_PLAYERS), store.person_of(user))
        if submit(joining).verdict.outcome is Outcome.OK:
            return room.id
        refused.append(room.id)


def _best_room(user: User, ruleset: Ruleset, refused: list[str]) -> Snapshot | None:
    waiting = Game.objects.filter(
        deadline__isnull=False, status=Status.WAITING, ruleset=ruleset.slug
    ).filter(rated=True, private=False, sealed=False)
    ids = list(waiting.exclude(id__in=refused).order_by("created_at").values_list("id", flat=True))
    loaded = store.load_many(ids)
    rooms = [loaded[game_id] for game_id in ids]
    own = [room for room in rooms if room.is_played_by(user.pk)]
    free = (room for room in rooms if wants_players(room) and _stays_rated_with(user, room))
    return next(iter(own or free), None)


def _stays_rated_with(user: User, room: Snapshot) -> bool:
    user_ids = [user.pk, *(person.user_id or 0 for person in room.people)]
    return len(user_ids) <= MOST_PLAYERS and not daily_limit(user_ids, timezone.now())
