"""Reads and fills the site's database, in a process with that site's settings."""

from collections import defaultdict

from django.db import transaction

from accounts.chat.models import Message
from accounts.models import Scope, Token
from accounts.social.models import Follow
from games.history.models import Result
from games.models import Move
from games.ratings import ledger
from games.ratings.models import Rating, RatingChange
from tests.benchmarks.filling import browser_headers, new_users

FOLLOWS = 5


@transaction.atomic
def open_accounts(count, origin):
    """One in three has a token, and the others are logged in with a browser."""
    users = new_users(count)
    Follow.objects.bulk_create(
        Follow(follower=user, followed=users[number - step])
        for number, user in enumerate(users)
        for step in range(1, FOLLOWS + 1)
    )
    return [
        {
            "id": user.pk,
            "name": user.username,
            "headers": browser_headers(user, origin) if number % 3 else _token(user),
        }
        for number, user in enumerate(users)
    ]


def _token(user):
    return {"Authorization": f"Bearer {Token.issue(user, 'benchmark', list(Scope))}"}


def contents():
    receipts = Move.objects.exclude(command_id="")
    return {
        "receipts": _by_first(
            receipts, "game", "seq", "sender_id", "command_id", "outcome", "code"
        ),
        "chat": _by_first(Message.objects, "place", "id", "author", "text", "preset"),
        "results": _by_first(Result.objects, "game", "user", "score", "rank"),
        "rated": _by_first(RatingChange.objects, "rated_game__game", "user"),
        # Last, since it would mend what the others look for.
        "changed_by_a_rebuild": _changed_by_a_rebuild(),
    }


def _changed_by_a_rebuild():
    before = _ratings()
    ledger.rebuild()
    return sorted(map(str, before ^ _ratings()))


def _ratings():
    skill = ("user", "ladder", "games", "mu", "sigma", "rating")
    changes = RatingChange.objects.values_list(*skill, "change", "rated_game__game")
    return {*Rating.objects.values_list(*skill), *changes}


def _by_first(rows, *columns):
    grouped = defaultdict(list)
    for first, *rest in rows.values_list(*columns):
        grouped[first].append(rest)
    return grouped
