"""Fills a site's database, in a process with that site's settings."""

import random
import string
import uuid
from datetime import timedelta
from itertools import product

import time_machine
from django.conf import settings
from django.db import connection, transaction
from django.db.models import Max
from django.test import Client
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import Scope, Token, User
from accounts.social.models import Follow
from games.daily import attempts, days, schedule
from games.daily.models import Attempt
from games.history.models import Best, Result, TeamResult
from games.learn.study import study_new_games
from games.models import Game, Move, Ruleset, Seat
from games.play import creation, store
from games.play.write import Submission, write_in_transaction
from games.ratings.models import RatedGame, Rating, RatingChange
from games.rules import commands
from tests.support.clients import PASSWORD
from tests.support.lists import new_users

# What is really played, and then copied: rated games of four, attempts at today's daily, and
# games of teams of two. Each player follows a few others.
PLAYERS, GAMES, DAILIES, TEAMS, FOLLOWS = 400, 1000, 100, 20, 5
_COPIED = (
    *(User, Follow, Game, Seat, Move, Result, Best, TeamResult),
    *(RatedGame, RatingChange, Rating, Attempt),
)
_OFFSET = 1_000_000


@transaction.atomic
def open_games(parties, *, rated=False, slug="classic"):
    ruleset = Ruleset.objects.get(slug=slug)
    rooms = [
        (creation.make_setup(ruleset, rated=rated), list(map(store.person_of, party)))
        for party in parties
    ]
    return creation.open_reserved(rooms, 0)


@transaction.atomic
def deal(tables, seats, games_each, rated):
    parties = [new_users(seats) for _ in range(tables)]
    return [
        {
            "tokens": [Token.issue(user, "benchmark", list(Scope)) for user in party],
            "games": open_games([party] * games_each, rated=rated),
        }
        for party in parties
    ]


@transaction.atomic
def deal_in_browsers(tables, origin):
    parties = [new_users(4) for _ in range(tables)]
    return [
        {
            "headers": [browser_headers(user, origin) for user in party],
            "games": open_games([party] * 2, rated=True),
        }
        for party in parties
    ]


def browser_headers(user, origin):
    (browser := Client()).force_login(user)
    name, secret = settings.SESSION_COOKIE_NAME, get_random_string(32)
    cookie = f"{name}={browser.cookies[name].value}; csrftoken={secret}"
    return {"Cookie": cookie, "Origin": origin, "X-CSRFToken": secret}


@transaction.atomic
def befriend(count, follows, open_tables):
    """People who each follow the next few. Some of them wait at public tables."""
    users, classic = new_users(count), Ruleset.objects.get(slug="classic")
    _follow_the_next(users, follows)
    for host in users[:open_tables]:
        creation.open_game(host, creation.make_setup(classic))
    return [Token.issue(user, "benchmark", list(Scope)) for user in users]


def _follow_the_next(users, follows):
    Follow.objects.bulk_create(
        Follow(follower=user, followed=users[(number + step) % len(users)])
        for number, user in enumerate(users)
        for step in range(1, follows + 1)
    )


def play():
    chance, users = random.Random(0), new_users(PLAYERS - 1)
    regular = User.objects.create_user("regular", password=PASSWORD)
    parties = [chance.sample(users, 4) for _ in range(GAMES)]
    for party in parties[: GAMES // 100]:
        party[0] = regular
    with time_machine.travel(timezone.now() - timedelta(minutes=6), tick=False) as clock:
        [puzzle, *_] = schedule.challenges_on(days.today())
        entrants = [regular, *users[: DAILIES - 1]]
        _play_out([attempts.start(puzzle, user).game_id for user in entrants], clock, chance)
        teams = [[regular, users[0]], *(chance.sample(users, 2) for _ in range(TEAMS - 1))]
        _play_out(open_games(teams, slug="together"), clock, chance)
        # Last, so that lists of the newest games are of these, which cost the most to show.
        before = _bytes_on_disk()
        _play_out(games := open_games(parties, rated=True), clock, chance)
        size = (_bytes_on_disk() - before) / GAMES
    _follow_the_next([regular, *users], FOLLOWS)
    return {"bytes_a_game": size, "game": games[0]}


@transaction.atomic
def _play_out(ids, clock, chance):
    while games := [game for game in store.load_many(ids).values() if not game.state.is_over]:
        clock.shift(4)
        for first in range(0, len(games), 50):
            clock.shift(chance.random() / 20)
            write_in_transaction([_a_claim(game, chance) for game in games[first : first + 50]])
    while study_new_games(500):
        pass


def _a_claim(game, chance):
    if game.board is None:
        return Submission(game.id)
    claim = commands.Claim(chance.choice(list(game.board.open_sets(game))))
    # With an id as long as the page's.
    return Submission(game.id, claim, chance.choice(game.people), uuid.uuid4().hex[:14])


def _bytes_on_disk():
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        else:
            # Without the dead rows that each move leaves, whose room a running site reuses.
            cursor.execute("VACUUM FULL")
            cursor.execute("SELECT pg_database_size(current_database())")
        return cursor.fetchone()[0]


def multiply(games):
    """Copies what was played, players and all, except that `regular` is in every copy."""
    regular = User.objects.get(username="regular").pk
    first = User.objects.aggregate(last=Max("pk"))["last"] // _OFFSET + 1
    taken = {game_id[:2] for game_id in Game.objects.values_list("id", flat=True)}
    prefixes = {a + b for a, b in product(string.ascii_letters, repeat=2)} - taken
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Checking millions of foreign keys one by one would take longer than the copying.
            cursor.execute("SET LOCAL session_replication_role = replica")
        for copy, prefix in zip(range(first, games // GAMES), prefixes, strict=False):
            for model in _COPIED:
                cursor.execute(_copying(model, copy, prefix, regular))
    if connection.vendor == "postgresql":
        # Or autovacuum would do it for all these rows while they are measured.
        connection.cursor().execute("VACUUM ANALYZE")
    return Game.objects.count()


def _copying(model, copy, prefix, regular):
    def value(field):
        column, owner = f'"{field.column}"', field.related_model or (field.primary_key and model)
        if owner is Game:
            return f"'{prefix}' || substr({column}, 3)"
        if owner is User:
            return (
                f"CASE {column} WHEN {regular} THEN {regular} ELSE {column} + {copy * _OFFSET} END"
            )
        if owner in _COPIED:
            return f"{column} + {copy * _OFFSET}"
        if field.name == "team":
            return f"'{prefix}' || substr({column}, 3)"
        return f"{column} || '-{copy}'" if field.name in ("username", "name_key") else column

    fields, table = model._meta.concrete_fields, model._meta.db_table
    columns = ", ".join(f'"{field.column}"' for field in fields)
    originals = f"SELECT game_id FROM games_seat WHERE id < {_OFFSET}"
    which = {Game: f"id IN ({originals})", Move: f"game_id IN ({originals})"}
    # A larger site gives a player no more friends. `lists` measures what those cost.
    which[Follow] = f"id < {_OFFSET} AND follower_id <> {regular}"
    return (
        f"INSERT INTO {table} ({columns}) SELECT {', '.join(map(value, fields))} FROM {table} "
        f"WHERE {which.get(model, f'id < {_OFFSET}')} ON CONFLICT DO NOTHING"
    )
