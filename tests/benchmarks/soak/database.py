"""Reads and fills the site's database, in a process with that site's settings."""

from collections import defaultdict

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.utils.crypto import get_random_string

from accounts.chat.models import Message
from accounts.models import Scope, Token
from accounts.social.models import Follow
from games.history.models import Result
from games.models import Move
from games.ratings import ledger
from games.ratings.models import Rating, RatingChange
from tests.benchmarks.filling import new_users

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
            "headers": _session(user, origin) if number % 3 else _token(user),
        }
        for number, user in enumerate(users)
    ]


def _token(user):
    return {"Authorization": f"Bearer {Token.issue(user, 'benchmark', list(Scope))}"}


def _session(user, origin):
    (browser := Client()).force_login(user)
    name, secret = settings.SESSION_COOKIE_NAME, get_random_string(32)
    cookie = f"{name}={browser.cookies[name].value}; csrftoken={secret}"
    return {"Cookie": cookie, "Origin": origin, "X-CSRFToken": secret}


def contents():
    receipts = Move.objects.exclude(command_id="")
    ratings = _ratings()
    ledger.rebuild()
    return {
        "receipts": _by_first(
            receipts, "game", "seq", "sender_id", "command_id", "outcome", "code"
        ),
        "chat": _by_first(Message.objects, "place", "id", "author", "text", "preset"),
        "results": _by_first(Result.objects, "game", "user", "score", "rank"),
        "rated": _by_first(RatingChange.objects, "rated_game__game", "user"),
        "changed_by_a_rebuild": sorted(map(str, ratings ^ _ratings())),
    }


def _ratings():
    skill = ("user", "ladder", "games", "mu", "sigma", "rating")
    changes = RatingChange.objects.values_list(*skill, "change", "rated_game__game")
    return {*Rating.objects.values_list(*skill), *changes}


def _by_first(rows, *columns):
    grouped = defaultdict(list)
    for first, *rest in rows.values_list(*columns):
        grouped[first].append(rest)
    return grouped
