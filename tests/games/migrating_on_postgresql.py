"""Runs in `tercet shell` for test_compact_columns.py, since pytest's own database is SQLite."""

from datetime import timedelta

import time_machine
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from games.models import Game, Move, Ruleset
from games.play import creation, store
from games.play.write import Submission, write
from games.ratings.models import RatingChange
from games.records.export import record_of
from games.rules import commands


def first_of(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]


def play(people, clock, *, rated):
    setup = creation.make_setup(Ruleset.objects.get(slug="classic"), rated=rated)
    with transaction.atomic():
        [game_id] = creation.open_reserved([(setup, people)], 0)
    clock.shift(5)
    write([Submission(game_id)])
    game = store.load(game_id)
    claim = Submission(game_id, commands.Claim(next(game.board.open_sets(game))), people[0], "a")
    clock.shift(5)
    result, _ = write([claim, Submission(game_id, commands.Resign(), people[1], "b")]).results
    return claim, result


def everything():
    records = [record_of(game) for game in Game.objects.order_by("published_at")]
    return records, [change.working for change in RatingChange.objects.order_by("id")]


people = [store.person_of(User.objects.create_user(name)) for name in ("ada", "bob")]
with time_machine.travel(timezone.now() - timedelta(minutes=1), tick=False) as clock:
    claim, result = play(people, clock, rated=True)
    play(people, clock, rated=False)
[rated, unrated], workings = before = everything()
assert [each["rating"] for each in rated["players"]] == [1500, 1500]
assert unrated["players"][0]["rating"] > unrated["players"][1]["rating"]
assert rated["moves"][0]["cards"] == list(claim.command.cards)
assert list(map(bool, workings)) == [True, True]

call_command("migrate", "games", "0007", verbosity=0)
call_command("migrate", "ratings", "0005", verbosity=0)
assert first_of("SELECT pg_typeof(fields)::text FROM games_move") == "jsonb"
call_command("migrate", verbosity=0)
assert first_of("SELECT pg_typeof(fields)::text FROM games_move") == "text"
assert (
    first_of("SELECT count(*) FROM pg_indexes WHERE indexname ~ '^games_game_(id|prev).*like'") == 0
)

assert everything() == before
assert write([claim]).results == [result]
moves, cards = Move.objects.filter(game=claim.game_id), list(claim.command.cards)
assert moves.get(fields={"cards": cards}) == moves.get(fields__contains={"cards": cards[:1]})
assert list(moves.filter(fields__has_key="cards").values_list("fields__cards")) == [(cards,)]
assert Game.objects.filter(state__players__1__resigned=True, state__has_key="ending").count() == 2
changes = list(RatingChange.objects.order_by("id"))
RatingChange.objects.bulk_update(changes, ["stored_working"])
changes[0].save()
assert everything() == before
print("Whole.")
