"""Games at real tables, on their players' profiles."""

import csv
import io
import json
import zipfile

import pytest

from accounts.data import archive
from accounts.models import User
from games.history.models import Best, Result
from games.ratings.models import Rating
from tests.support.classes import a_class
from tests.support.clients import text_of
from tests.support.clubs import Clubhouse
from tests.support.events import Desk
from tests.support.inprocess import browser, caller
from tests.support.seasons import League
from tournaments import table_games

pytestmark = pytest.mark.django_db
ok = Desk.ok


def games_of(name, viewer="stranger"):
    """Each game's score, place and outcome. The profile's figures must agree with them."""
    games = caller(viewer).all(f"users/{name}/table-games/")
    player, reader = (User.objects.get(username=each) for each in (name, viewer))
    assert table_games.tally(table_games.seats_seen_by(player, reader)) == {
        "games": len(games),
        "wins": sum(game["outcome"] == "won" for game in games),
    }
    return [(game["score"], game["place"], game["outcome"]) for game in games]


def downloaded(name):
    with zipfile.ZipFile(io.BytesIO(b"".join(archive(User.objects.get(username=name))))) as files:
        return json.loads(files.read("tournaments.json"))["table_games"]


def a_night(club, **settings):
    desk = club.event(
        **{"name": "Quokka night", "usernames": ["ada", "bo"], "rounds": 1} | settings
    )
    ok(desk.result(desk.start(["ada", "bo"])[0], 9, 4))
    return desk


def test_a_game_follows_its_correction_and_touches_no_rating_or_best(client):
    desk = a_night(Clubhouse("org", "ada", "bo"))
    assert (games_of("ada"), games_of("bo")) == ([(9, 1, "won")], [(4, 2, "lost")])
    ok(desk.result("adabo", 5, 5))
    assert games_of("ada") == [(5, 1, "tied")]
    [game] = downloaded("ada")
    assert (game["tournament"], game["opponents"]) == (
        desk.id,
        [{"name": "bo", "score": 5, "place": 1}],
    )
    for page in ("", "table-games/"):
        assert "Tied" in text_of(client.get(f"/users/ada/{page}"))
    assert "1st" in text_of(client.get("/users/ada/tournaments/"))
    assert [each.objects.count() for each in (Rating, Best, Result)] == [0, 0, 0]
    ok(desk.result("adabo", 5, None))
    assert games_of("ada") == games_of("bo") == []


def test_a_bye_is_no_game_and_a_cancelled_event_has_none():
    desk = a_night(Clubhouse("org", "ada", "bo"), usernames=["ada", "bo", "org"], rounds=2)
    assert (len(games_of("ada")), games_of("org")) == (1, [])
    ok(desk.post("cancel/"))
    assert games_of("ada") == []


def test_a_play_off_decides_a_tied_game():
    desk = Clubhouse("ada", "bo").event(format="knockout", usernames=["ada", "bo"])
    ok(desk.result(desk.start()[0], 5, 5))
    assert games_of("ada") == []
    ok(desk.result("adabo", 5, 5, winners=["bo"]))
    assert (games_of("ada"), games_of("bo")) == ([(5, 2, "lost")], [(5, 1, "won")])


def test_games_under_a_typed_name_count_once_it_is_tied_to_the_account():
    league = League(caller("org"))
    league.member("ada")
    league.night({"Ada King": 4, "Bo": 7, "Cy": 1})
    assert games_of("ada") == []
    ok(league.move("merge", league.player("Ada King"), username="ada"))
    assert games_of("ada") == [(4, 2, "lost")]


def test_a_club_for_members_only_shows_its_games_to_members_alone(client):
    a_night(Clubhouse("org", "ada", "bo", "cy", private=True))
    assert (games_of("ada"), games_of("ada", "cy")) == ([], [(9, 1, "won")])
    for page in ("/users/ada/", "/users/ada/table-games/", "/users/ada/tournaments/"):
        assert "Quokka" in text_of(browser("cy").get(page))
        assert "Quokka" not in text_of(client.get(page)) + text_of(browser("stranger").get(page))


def test_a_classs_games_are_on_no_profile_but_in_the_download():
    club = a_class({"keen-otter": "Kim Otter"})
    desk = Desk(caller("teacher"), club=club.id, usernames=["keen-otter", "teacher"], rounds=1)
    ok(desk.result(desk.start()[0], 3, 1))
    assert games_of("teacher") == games_of("keen-otter", "teacher") == []
    assert len(downloaded("keen-otter")) == 1


def test_a_members_id_is_the_last_column_of_both_spreadsheets(client):
    desk = a_night(Clubhouse("org", "ada", "bo"))
    for name in ("standings", "results"):
        text = b"".join(client.get(f"/{desk.path}{name}.csv")).decode("utf-8-sig")
        header, first, _second = csv.reader(io.StringIO(text))
        assert (header[-1], first[-1]) == ("player_id", f"u{caller('ada').id}")
