import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import data, privacy, signals
from accounts.models import User
from games.history.models import TeamResult
from games.models import Ruleset
from tests.support.clients import text_of
from tests.support.inprocess import browser, moderate

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _short_games():
    Ruleset.objects.filter(slug="together").update(keys={"cooperative": True, "target": 1})


@pytest.fixture
def ada(api):
    return api("ada")


@pytest.fixture
def bob(api):
    return api("bob")


@pytest.fixture
def play(clock):
    def play(seconds, host, *others, **fields):
        game = host.deal(*others, ruleset="together", deck=None, **fields)
        clock.shift(seconds)
        host.play_out(game)
        return game

    return play


def brief(row):
    return " ".join(sorted(member["name"] for member in row["members"])), row["time_ms"] // 1000


def ranking(caller, query=""):
    return [(row["rank"], *brief(row)) for row in caller.all(f"rankings/together/teams/{query}")]


def bests(viewer, name):
    return [brief(row) for row in viewer.get(f"users/{name}/").json()["team_bests"]]


def test_a_team_is_its_set_of_people_and_hears_of_its_bests(ada, bob, api, play):
    games = [play(20, ada, bob), play(30, bob, ada), play(12, bob, ada)]
    play(40, ada, bob, api("cy"))
    page = browser("ada")
    first, slower, faster = (page.get(f"/games/{game}/summary/").text for game in games)
    assert "first best here: 0:20.0" in first
    assert "best is 0:20.0" in slower
    assert "A new best for your team: 0:12.0!" in faster
    assert bests(bob, "ada") == [("ada bob cy", 40), ("ada bob", 12)]
    assert ranking(ada) == [(1, "ada bob", 12), (2, "ada bob cy", 40)]
    for path in ("/users/ada/", "/team-bests/"):
        assert "0:12.0" in text_of(page.get(path))
    assert page.get("/team-bests/classic/").status_code == 404


def test_nobody_beats_a_teammate_or_is_rated_against_one(ada, bob, play):
    game = play(5, ada, bob, rated=True)
    assert ada.view(game)["unrated_reason"] == "A team’s game is never rated."
    assert [(row["outcome"], row["rank"]) for row in ada.all("users/bob/results/")] == [("team", 1)]
    profile = ada.get("users/bob/").json()
    assert (profile["score"], profile["rivals"], profile["bests"]) == (None, [], [])


def test_the_week_a_tie_and_a_void_game(ada, bob, api, play, clock):
    record = play(10, ada, bob)
    clock.shift(7 * 24 * 3600)
    play(20, ada, bob)
    play(20, ada, api("cy"))
    week = [(1, "ada bob", 20), (1, "ada cy", 20)]
    assert ranking(ada, "?period=week") == week
    assert ranking(ada) == [(1, "ada bob", 10), (2, "ada cy", 20)]
    moderate("void", record)
    assert (ranking(ada), bests(ada, "bob")) == (week, [("ada bob", 20)])


def test_a_private_game_shows_its_team_to_nobody_else(ada, bob, api, play):
    play(20, ada, bob)
    play(10, ada, bob, private=True)
    assert (bests(bob, "ada"), bests(api("cy"), "ada")) == ([("ada bob", 10)], [("ada bob", 20)])
    assert ranking(ada) == [(1, "ada bob", 20)]


def test_house_rules_and_bots_set_no_best_and_programs_and_bans_are_unranked(ada, bob, api, play):
    play(5, ada, bob, rules={"penalty": 0})
    game = ada.open("together")
    ada.send(game, "add_bot", level=1)
    ada.send(game, "start")
    ada.play_out(game)
    assert bests(ada, "ada") == []
    play(6, api("script", scopes=["read", "play"]), ada)
    play(7, ada, bob)
    User.objects.filter(username="bob").update(is_active=False)
    assert (len(bests(ada, "ada")), ranking(ada)) == (2, [])


def test_a_pause_or_a_handicap_sets_no_best(ada, bob):
    paused, handicapped = (ada.open("together", deck=None) for _ in range(2))
    ada.send(handicapped, "handicap", seat=0, seconds=1)
    for game in (paused, handicapped):
        bob.send(game, "join")
        ada.send(game, "start")
    assert [bob.send(paused, kind)["outcome"] for kind in ("pause", "resume")] == ["ok", "ok"]
    for game in (paused, handicapped):
        ada.play_out(game)
    assert [row["outcome"] for row in ada.all("users/ada/results/")] == ["team", "team"]
    assert bests(ada, "ada") == []


def test_more_teams_take_no_more_queries(ada, bob, api, play):
    page = browser("ada")
    paths = [
        "/team-bests/",
        "/users/ada/",
        "/api/v1/rankings/together/teams/",
        "/api/v1/users/ada/",
    ]

    def queries(path):
        with CaptureQueriesContext(connection) as captured:
            assert "bob" in text_of(page.get(path))
        return len(captured)

    play(20, ada, bob)
    text_of(page.get("/"))
    few = list(map(queries, paths))
    for name in ("cy", "di"):
        play(20, ada, api(name))
    assert list(map(queries, paths)) == few


def test_a_guests_teams_become_the_accounts(ada, bob, api, play):
    play(20, ada, bob)
    play(10, ada, api("visitor"))
    User.objects.filter(username="visitor").update(is_guest=True)
    assert ranking(ada) == [(1, "ada bob", 20)]
    guest, user = User.objects.get(username="visitor"), User.objects.get(username="bob")
    signals.guest_became_user.send(User, guest=guest, user=user)
    assert (ranking(ada), bests(ada, "ada")) == ([(1, "ada bob", 10)], [("ada bob", 10)])


def test_a_team_is_in_the_download_and_goes_with_a_members_account(ada, bob, play):
    game, user = play(20, ada, bob), User.objects.get(username="bob")
    [row] = json.loads(ZipFile(BytesIO(b"".join(data.archive(user)))).read("teams.json"))
    assert (row["game"], row["members"], row["time_ms"]) == (game, ["ada", "bob"], 20_000)
    data.delete_account(user)
    assert not TeamResult.objects.exists()
    assert len(ada.all("users/ada/results/")) == 1


def test_a_team_goes_when_a_member_moves_into_a_class(ada, bob, play):
    play(20, ada, bob)
    User.objects.filter(username="bob").update(classroom="class")
    privacy.withdraw_from_public(User.objects.get(username="bob"))
    assert (ranking(ada), bests(ada, "ada")) == ([], [])


def test_a_tournament_refuses_a_cooperative_ruleset(ada):
    body = {"name": "Cup", "ruleset": "together", "format": "knockout"}
    refusal = ada.post("tournaments/", body)
    assert (refusal.status_code, "no winner to rank" in refusal.text) == (400, True)


@pytest.mark.parametrize(("slug", "is_linked"), [("together", True), ("classic", False)])
def test_a_team_rulesets_page_leads_to_its_bests(client, slug, is_linked):
    assert (f'/team-bests/{slug}/"' in client.get(f"/rulesets/{slug}/").text) is is_linked
