import csv
import io
import json

import pytest

from games.play.sealing import seal, unseal
from games.records import export
from tests.support.inprocess import contest, moderate, solo

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(api):
    return api("ada")


def body(answer):
    assert answer.status_code == 200, answer.content
    return b"".join(answer.streaming_content).decode("utf-8-sig")


def exported(caller, query=""):
    return [
        json.loads(line)["id"] for line in body(caller.get(f"games/export/?{query}")).splitlines()
    ]


def test_the_export_has_the_lists_games_and_filters_oldest_first(ada, api, clock):
    bob = api("bob")
    rated, private = contest(clock, [ada, bob], [1, 0]), solo(clock, ada, 9, private=True)
    clock.move_to("2031-03-05 00:00 +0000")
    tiny, _running = solo(clock, bob, 0), ada.deal()
    expected = {
        "": [rated, private, tiny],
        "player=BOB": [rated, tiny],
        "player=nobody": [],
        "ruleset=tiny&rated=false": [private, tiny],
        "rated=true": [rated],
        "tournament=abcdefgh": [],
        "since=2031-03-05": [tiny],
        "until=2031-03-05": [rated, private],
        "since=2031-03-05T00:00:00": [tiny],
        "since=2031-03-05T02:00:00%2B02:00": [tiny],
        "since=2031-03-05T02:00:00.001+02:00": [],
    }
    for query, games in expected.items():
        assert (
            exported(ada, query)
            == [view["id"] for view in ada.all(f"games/?{query}")][::-1]
            == games
        )
    assert exported(bob) == exported(api()) == [rated, tiny]
    assert json.loads(body(ada.get("games/export/?rated=true"))) == ada.record(rated)


@pytest.mark.parametrize(
    "query",
    [
        "colour=red",
        "player=",
        "player=a&player=b",
        "rated=maybe",
        "since=yesterday",
        "until=2031-02-30",
        "since=0001-01-01T00:00%2B10:00",
        "player=%00",
        "after=abcdefgh",
        "format=xml",
        "cursor=x",
    ],
)
def test_a_bad_filter_is_named(ada, query):
    for path in ("games/", "games/export/", "rankings/classic/", "tournaments/"):
        answer = ada.get(f"{path}?{query}")
        assert (answer.status_code, list(answer.json()["fields"])) == (
            400,
            [query.partition("=")[0]],
        )


@pytest.mark.long
def test_resuming_and_paging_have_no_gap_or_repeat_while_games_finish(ada, clock, monkeypatch):
    def finished():
        ada.send(game := ada.deal(), "resign")
        return game

    monkeypatch.setattr(export, "AT_ONCE", 7)
    seal(sealed := ada.deal())
    ada.send(sealed, "resign")
    # All in the same millisecond.
    games = [finished() for _ in range(55)]
    first_page = ada.get("games/").json()
    unseal(sealed)
    clock.shift(-60)
    later = [sealed, finished()]
    assert exported(ada, f"after={games[20]}") == games[21:] + later
    rest = ada.all(first_page["next"].partition("/api/v1/")[2])
    assert [view["id"] for view in first_page["results"] + rest] == games[::-1]


def test_csv_has_a_row_for_each_player_and_keeps_names_as_text(ada, api, clock):
    contest(clock, [ada, api("bob")], [2, 0], seconds=4)
    shared = ada.open("consetration", local_players=["=cmd()", "Zoë"])
    ada.send(shared, "leave")
    rows = list(csv.DictReader(io.StringIO(body(ada.get("games/export/?format=csv")))))
    assert [(row["name"], row["rank"], row["set_ms"]) for row in rows] == [
        ("ada", "1", "4000"),
        ("bob", "2", ""),
        ("'=cmd()", "", ""),
        ("Zoë", "", ""),
    ]


def test_a_records_etag_lasts_until_it_changes(ada, clock, client):
    path = f"/api/v1/games/{(game := solo(clock, ada, 9))}/record/"
    known = {"If-None-Match": client.get(path)["ETag"]}
    assert client.get(path, headers=known).status_code == 304
    moderate("void", game)
    assert client.get(path, headers=known).json()["voided"]
