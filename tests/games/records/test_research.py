"""Exports for research: positions, ratings at the time, and anonymity."""

import csv
import io
import json
import tracemalloc
from pathlib import Path

import jsonschema
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.data import delete_account
from accounts.models import User
from games.models import Game, Move, Seat
from games.play.sealing import seal
from games.records import export
from games.rules.verify import verify
from tests.support.cards import NOT_A_SET
from tests.support.inprocess import contest, solo

pytestmark = pytest.mark.django_db

SCHEMA = json.loads((Path(__file__).parents[3] / "docs" / "record.schema.json").read_text())


@pytest.fixture
def ada(api):
    return api("Adelheid")


@pytest.fixture
def bob(api):
    return api("Bonifaz")


def text(caller, query, path="games/export/"):
    answer = caller.get(f"{path}?{query}")
    assert answer.status_code == 200, answer.content
    return b"".join(answer.streaming_content).decode("utf-8-sig")


def rows(caller, query, path="games/export/"):
    return list(csv.DictReader(io.StringIO(text(caller, query, path))))


def records(caller, query):
    return list(map(json.loads, text(caller, query).splitlines()))


def test_the_spreadsheet_has_the_rows_of_the_route(ada, api):
    game = ada.deal(api("-cmd"))
    api("-cmd").claim(game, NOT_A_SET)
    ada.take_sets(game, 2)
    ada.send(game, "resign")
    found = rows(ada, "format=positions")
    assert [row["name"] for row in found] == ["'-cmd", "Adelheid", "Adelheid"]
    for row, position in zip(found, ada.all(f"games/{game}/positions/"), strict=True):
        assert [cards.split() for cards in row["sets"].split("|")] == position["sets"]
        for name in ("table", "cards"):
            assert row[name].split() == position[name]
        for name in ("number", "seat", "outcome", "took_ms"):
            assert row[name] == str(position[name])


@pytest.mark.long
def test_ratings_are_those_with_which_the_players_sat_down(ada, bob, clock):
    def now():
        both = (each.get(f"users/{each.name}/").json()["ratings"] for each in (ada, bob))
        return [ratings["classic"]["rating"] for ratings in both]

    contest(clock, [ada, bob], [1, 1], rated=False)
    contest(clock, [ada, bob], [3, 1])
    after_one = now()
    # Dealt before the second rated game, and over only after it.
    ada.take_sets(slow := ada.deal())
    contest(clock, [ada, bob], [2, 1])
    ada.send(slow, "resign")
    contest(clock, [ada, bob], [1, 1], rated=False)
    solo(clock, ada, 9)
    expected = [[None, None], [1500, 1500], after_one, after_one[:1], now(), [None]]
    assert after_one not in ([1500, 1500], now())
    assert [[p.get("rating") for p in each["players"]] for each in records(ada, "")] == expected
    cells = [str(rating or "") for game in expected for rating in game]
    assert [row["rating"] for row in rows(ada, "format=csv")] == cells
    by_seat = {(row["game"], row["seat"]): row["rating"] for row in rows(ada, "format=positions")}
    assert list(by_seat.values()) == cells
    delete_account(User.objects.get(pk=bob.id))
    assert [p.get("rating") for p in records(ada, "rated=true")[0]["players"]] == [1500, None]


def test_the_released_columns_keep_their_places(ada):
    assert text(ada, "format=csv").startswith(
        "game,ruleset,status,started_at,ended_at,published_at,rated,voided,house_rules,tournament,"
        "daily,seat,user_id,name,kind,score,rank,sets,wrong,hints,set_ms,"
    )


def test_an_anonymous_export_names_nothing_and_still_verifies(ada, bob, clock):
    clock.move_to("2031-03-04 17:43:21 +0000")
    own = {"name": "Zanzibar", "rules": {"table": 15}, "public": True}
    slug = ada.post("rulesets/", own).json()["slug"]
    games = [contest(clock, [ada, bob], [2, 1]), ada.open(slug), ada.open()]
    ada.send(games[1], "add_bot", level=1)
    for kind in ("start", "pause", "resume"):
        ada.send(games[1], kind)
        clock.shift(1)
    ada.take_sets(games[1])
    ada.send(games[1], "resign")
    ada.send(games[2], "leave")
    games.append(ada.open("consetration", local_players=["Kunigunde", "Ludmilla"]))
    ada.send(games[3], "leave")
    Game.objects.update(private=False)
    Game.objects.filter(id=games[0]).update(tournament="Ev3ntXyz")
    named = records(ada, "")
    names = {player["name"] for record in named for player in record["players"]}
    assert len(names) == 5
    for form in export.FORMATS:
        whole = text(ada, f"anonymous=true&format={form}")
        telling = [*games, *names, "zanzibar", "Ev3ntXyz", "T17:", "T18:"]
        assert [word for word in telling if word.lower() in whole.lower()] == []
        assert whole.count("Player ") >= 4
    for hidden, record in zip(records(ada, "anonymous=true"), named, strict=True):
        verify(hidden)
        jsonschema.validate(hidden, SCHEMA)
        assert (hidden["moves"], hidden["ended_at"][:10]) == (record["moves"], "2031-03-04")
        assert {player["user_id"] for player in hidden["players"]} <= {None}
    for form in ("csv", "positions"):
        assert {row["user_id"] for row in rows(ada, f"anonymous=true&format={form}")} == {""}


@pytest.mark.parametrize("form", ["csv", "positions"])
def test_a_number_holds_through_one_export_and_no_further(form, ada, bob, clock, monkeypatch):
    monkeypatch.setattr(export, "AT_ONCE", 1)
    for players in ([ada, bob], [bob, ada]):
        contest(clock, players, [1, 1], rated=False)
    first, second = (rows(ada, f"anonymous=true&format={form}") for _ in range(2))
    one, other, *again = (row["name"] for row in first)
    assert (again, one != other, len({row["game"] for row in first})) == ([other, one], True, 2)
    for column in ("name", "game"):
        assert {row[column] for row in first}.isdisjoint(row[column] for row in second)


@pytest.mark.parametrize("query", ["format=positions", "format=csv&anonymous=true"])
def test_nothing_private_sealed_or_of_a_class_is_in_it(query, ada):
    public, private, sealed, lesson = games = [ada.deal() for _ in range(4)]
    Game.objects.filter(id=private).update(private=True)
    seal(sealed)
    for game in games:
        ada.take_sets(game)
        ada.send(game, "resign")
    Game.objects.filter(id=lesson).update(classroom="4b")
    Game.objects.filter(id=public).update(ruleset="sprint")
    assert [row["ruleset"] for row in rows(ada, query)] == ["sprint"]


@pytest.mark.parametrize("query", ["anonymous=perhaps", "anonymous=", "format=position"])
def test_a_bad_parameter_is_named(query, ada):
    answer = ada.get(f"games/export/?{query}")
    assert (answer.status_code, list(answer.json()["fields"])) == (400, [query.split("=")[0]])


def test_a_game_that_does_not_replay_cuts_nothing_off(ada, clock, caplog):
    broken, sound = solo(clock, ada, 9), solo(clock, ada, 9)
    Move.objects.filter(game=broken, type="claim").update(outcome="wrong")
    assert {row["game"] for row in rows(ada, "format=positions")} == {sound}
    assert broken in caplog.text


def copy_for_new_players(game_id, numbers):
    game, moves = Game.objects.get(id=game_id), list(Move.objects.filter(game=game_id).values())
    for user in User.objects.bulk_create(User(username=f"p{n}", name_key=f"p{n}") for n in numbers):
        game.id = user.username.rjust(8, "x")
        game.save(force_insert=True)
        Seat.objects.create(game=game, number=0, user=user)
        Move.objects.bulk_create(Move(**move | {"game_id": game.id}) for move in moves)


@pytest.mark.long
def test_more_games_take_no_more_memory_and_as_many_queries_a_batch(ada, clock, monkeypatch):
    def cost(write):
        tracemalloc.start()
        try:
            assert sum(map(len, write(Game.objects.all(), anonymous=True))) > 1000
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    def queries(write):
        with CaptureQueriesContext(connection) as made:
            list(write(Game.objects.all(), anonymous=True))
        return len(made)

    monkeypatch.setattr(export, "AT_ONCE", 10)
    monkeypatch.setattr(export, "POSITIONS_AT_ONCE", 10)
    writers, game = [write for write, *_ in export.FORMATS.values()], solo(clock, ada, 9)
    Game.objects.update(ruleset="classic")
    copy_for_new_players(game, range(29))
    assert list(map(queries, writers)) == [1 + 3 * 5, 1 + 3 * 4, 1 + 3 * 5]
    small = list(map(cost, writers))
    copy_for_new_players(game, range(29, 119))
    assert list(map(queries, writers)) == [1 + 12 * 5, 1 + 12 * 4, 1 + 12 * 5]
    for write, before in zip(writers, small, strict=True):
        assert cost(write) < 1.5 * before
