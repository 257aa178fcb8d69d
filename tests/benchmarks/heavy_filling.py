"""What the jobs of `beside` need in the database, in a process with that site's settings."""

import time

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts.models import Scope, Token, User
from games.ratings.models import RatedGame, RatingChange, Replay
from tests.benchmarks.filling import new_users
from tests.support.clients import PASSWORD
from tournaments import entries, running


@transaction.atomic
def people(count):
    """The first is also the moderator and the organiser."""
    users = new_users(count)
    User.objects.filter(pk__in=[user.pk for user in users]).update(password=make_password(PASSWORD))
    User.objects.filter(pk=users[0].pk).update(is_staff=True, is_superuser=True)
    return {
        "names": [user.username for user in users],
        "token": Token.issue(users[0], "benchmark", list(Scope)),
        "first_game": RatedGame.objects.filter(game__voided=False).earliest("id").game_id,
    }


def enter(events, count):
    for event_id in events:
        with running.changing(event_id) as event:
            entries.add_people(event, new_users(count))


def watch_a_replay():
    """Prints a line when it is ready, and ends when the ladder is rated again to its last game."""
    last = RatingChange.objects.filter(rated_game=RatedGame.objects.latest("id"))
    before = set(last.values_list("id", flat=True))
    print("ready", flush=True)
    while Replay.objects.exists() or set(last.values_list("id", flat=True)) == before:
        time.sleep(0.25)
