"""What a pupil can do, and what can be done to one. `test_walk.py` covers what is shown."""

import pytest
from django.core.management import call_command
from django.db import IntegrityError
from django.test import Client

from accounts.links import password_link
from accounts.models import User
from games.daily.models import Attempt
from games.daily.tasks import keep_the_calendar
from games.matchmaking import whereabouts
from games.models import Game, Ruleset
from games.play import creation, store
from games.play.write import Submission
from games.play.writer import submit
from games.rules.commands import Join
from games.rules.step import Refused
from tests.support.classes import a_class
from tests.support.clients import command, text_of
from tests.support.inprocess import browser, contest, everything_stored, solo
from tests.support.school import move_into, ok, play_as_a_team, play_the_daily, say_hello


@pytest.fixture
def club(db):
    return a_class()


@pytest.fixture
def otter(api, club):
    return api("keen-otter")


@pytest.fixture
def heron(api, club):
    return api("calm-heron")


def person(username):
    return store.person_of(User.objects.get(username=username))


@pytest.mark.long
def test_every_game_of_a_pupil_is_the_classes(club, otter, heron, clock):
    keep_the_calendar()
    room = otter.open(private=False, rated=True)
    changes = {"private": False, "rated": True, "ruleset": "tiny"}
    assert ok(otter.request("PATCH", f"games/{room}/", changes))["ruleset"] == "tiny"
    ok(otter.post(f"games/{solo(clock, otter, 9)}/again/"))
    otter.open("consetration", local_players=["a", "b"])
    ok(otter.post("daily/puzzle/attempt/"))
    browser("keen-otter").post("/games/", {"ruleset": "classic", "company": "anybody"})
    ok(heron.post(f"challenges/{otter.challenge(heron)}/accept/"))
    columns = Game.objects.values_list("classroom", "private", "rated_asked", "rated")
    assert list(columns) == [(club.id, True, False, False)] * 7


def test_only_the_class_sits_with_a_pupil(api, otter, heron):
    a_class({"far-pupil": "Far Away"}, "far-teacher")
    room = otter.open()
    for outsider in map(api, ("stranger", "far-pupil", "far-teacher")):
        assert outsider.post(f"games/{room}/commands/", command("join")).status_code == 404
    assert [each.send(room, "join")["outcome"] for each in (heron, api("teacher"))] == ["ok"] * 2


def test_a_pupil_gets_no_seat_outside_the_class(api, otter):
    stranger = api("stranger")
    for game in (stranger.open(), stranger.deal(rules={"late_join": True})):
        assert otter.post(f"games/{game}/commands/", command("join")).status_code == 404
        assert (
            submit(Submission(game, Join(), person("keen-otter"))).verdict.code == "seats_reserved"
        )
    assert otter.post("queue/classic/").status_code == 403
    for address in ("/queue/classic/", "/rankings/classic/play/"):
        assert browser("keen-otter").post(address).status_code == 403
    setup = creation.make_setup(Ruleset.objects.get(slug="classic"))
    for table in (setup, setup.kept_in("Another1")):
        with pytest.raises(Refused):
            creation.open_reserved([(table, [person("keen-otter"), person("stranger")])], 0)


def test_a_pupil_is_answered_for_as_a_name_that_nobody_has(api, otter):
    def answers(caller, name):
        responses = [
            caller.request("PUT", f"users/{name}/follow/"),
            caller.request("PUT", f"users/{name}/block/"),
            caller.get(f"users/{name}/block/"),
            caller.post("challenges/", {"to": name, "ruleset": "classic"}),
            caller.post("reports/", {"username": name, "reason": "Rude"}),
        ]
        assert all(each.status_code >= 400 for each in responses)
        return [(each.status_code, each.json()) for each in responses]

    for caller, name in ((api("ada"), "Keen-Otter"), (api(), "keen-otter"), (otter, "ada")):
        assert answers(caller, name) == answers(caller, "no-such-name")


def test_a_search_finds_classmates_or_the_public(api, otter):
    api("calvin")
    found = [each.all("users/?search=cal") for each in (otter, api("teacher"))]
    assert found == [[{"username": "calm-heron"}], [{"username": "calvin"}]]


def test_a_teacher_who_has_left_keeps_nothing_of_the_class(api, club, otter, clock):
    teacher = api("teacher")
    play_as_a_team(clock, otter, teacher)
    contest(clock, [otter, teacher], [1, 1])
    teacher.send(otter.open(), "join")
    paths = ("games/export/", "users/teacher/", "games/", "lobby/")
    assert all("keen-otter" in teacher.get(path).getvalue().decode() for path in paths)
    club.teachers.delete()
    assert not any("keen-otter" in teacher.get(path).getvalue().decode() for path in paths)


def test_no_pupil_waits_for_a_teacher_who_has_left(api, club, otter, heron):
    teacher, room = api("teacher"), otter.open()
    for player, action in ((teacher, "join"), (heron, "join"), (otter, "leave")):
        player.send(room, action)
    running, public = otter.deal(teacher), teacher.deal()
    ok(teacher.post(f"clubs/{club.id}/members/", {"username": api("successor").name}))
    ok(teacher.request("DELETE", f"clubs/{club.id}/members/teacher/"))
    assert heron.send(room, "start")["outcome"] == "ok"
    assert [each["resigned"] for each in otter.view(running)["players"]] == [False, True]
    assert teacher.view(public)["status"] == "playing"


@pytest.mark.long
def test_pupils_keep_their_own_figures_and_change_nobody_elses(api, club, otter, clock):
    keep_the_calendar()
    ada = api("ada")
    for player, seconds in ((otter, 10), (ada, 20)):
        solo(clock, player, seconds)
        play_the_daily(clock, player)
    for ranking in ("rankings/tiny/solo/", "daily/puzzle/2031-03-04/ranking/"):
        assert [(row["rank"], row["username"]) for row in ada.all(ranking)] == [(1, "ada")]
    assert "1st of 1" in browser("ada").get("/daily/puzzle/").text
    assert [each.user_id for each in Attempt.objects.ranked(club.id)] == [otter.id]
    profile = ok(otter.get("users/keen-otter/"))
    assert (profile["streak"]["current"], len(profile["bests"])) == (1, 2)
    assert len(otter.all("users/keen-otter/results/")) == 2
    otter.deal(), ada.deal()
    assert whereabouts.Everybody.now().counts["playing"] == 1


def test_nobody_types_in_a_class(api, otter, heron):
    room = otter.deal(heron)
    for player in (otter, api("teacher")):
        say_hello(player, f"games/{room}")
        assert (
            player.post(f"games/{room}/chat/", {"text": "Xyzzy"}).json()["code"] == "presets_only"
        )
    assert 'id="chat-text"' not in text_of(browser("keen-otter").get(f"/games/{room}/"))
    assert otter.request("PUT", f"games/{room}/chat/mutes/calm-heron/").status_code == 403
    assert otter.post("reports/", {"username": "teacher", "reason": "Xyzzy"}).status_code == 403
    assert otter.post("rulesets/", {"name": "Xyzzy", "rules": {}}).status_code == 403
    otter.open("consetration", local_players=["Xyzzy", "Plugh"])
    client = browser("keen-otter")
    for address in ("/accounts/name/", "/accounts/tokens/", "/designer/", "/tournaments/new/"):
        assert client.post(address, {"name": "Xyzzy"}).status_code == 403
    event = {"name": "Xyzzy", "format": "swiss", "ruleset": "classic"}
    assert otter.post("tournaments/", event).status_code == 403
    assert "Xyzzy" not in everything_stored()


def test_for_pass_and_play_a_pupil_says_only_how_many(otter):
    page = browser("keen-otter").post("/rulesets/consetration/pass-and-play/", {"names": 3})
    players = otter.view(page.url.split("/")[2])["players"]
    assert [each["name"] for each in players] == ["Player 1", "Player 2", "Player 3"]


def test_a_pupils_account_has_only_preferences_and_the_download(otter):
    client = browser("keen-otter")
    for page in ("password/set", "password/change", "email", "2fa", "2fa/totp/activate", "delete"):
        assert client.get(f"/accounts/{page}/").url == "/"
        assert client.post(f"/accounts/{page}/").status_code == 403
    account = text_of(client.get("/accounts/"))
    assert "/accounts/data/" in account
    assert "/accounts/delete/" not in account
    assert client.get("/accounts/data/").status_code == 200
    assert ok(otter.request("PATCH", "me/preferences/", {"sound": False}))["sound"] is False


def test_staff_can_give_a_pupil_neither_a_password_nor_rights(otter):
    staff, pupil = browser("root", is_staff=True, is_superuser=True), User.objects.get(pk=otter.id)
    slips = staff.post("/accounts/bulk/", {"names": "keen-otter", "reset": "on"})
    assert "There is no such account." in slips.text
    assert staff.get(f"/admin/accounts/user/{pupil.pk}/password/").status_code == 404
    link = password_link(pupil, "http://testserver")
    assert Client().get(link, follow=True).context["token_fail"]
    with pytest.raises(IntegrityError):
        User.objects.filter(pk=pupil.pk).update(is_staff=True)


def test_a_pupil_takes_nothing_over_from_a_guest(client, otter):
    client.post("/games/", {"ruleset": "classic", "company": "friends"})
    # The adapter's log-in is the same for a password and for a card.
    pupil = User.objects.get(pk=otter.id)
    pupil.set_password("for this test")
    pupil.save()
    client.post("/accounts/login/", {"login": "keen-otter", "password": "for this test"})
    assert client.get("/api/v1/me/").json()["username"] == "keen-otter"
    assert Game.objects.get().seats.get().user.is_guest


@pytest.mark.long
def test_an_account_that_moves_in_leaves_other_peoples_results_whole(api, club, clock):
    child, bob, session = api("Philippa"), api("bob"), browser("Philippa", email="pip@example.org")
    rated, alone = contest(clock, [child, bob], [2, 1]), solo(clock, child, 9)
    child.open("consetration", local_players=["Philippa", "Mum"])
    ok(bob.post(f"games/{alone}/chat/", {"text": "Well done, Philippa"}))
    play_as_a_team(clock, child, bob)
    assert bob.all("rankings/together/teams/")
    running = child.deal(bob)
    ok(child.post("queue/classic/"))
    ratings = ok(bob.get("users/bob/"))["ratings"]

    move_into(club, "Philippa", "shy-vole", "P. O.")

    assert "philippa" not in everything_stored().lower().replace("pip@", "philippa")
    assert (child.get("me/").status_code, session.get("/api/v1/me/").status_code) == (401, 401)
    for players in (bob.record(rated)["players"], bob.view(running)["players"]):
        assert [each["user_id"] for each in players] == [None, bob.id]
    assert bob.get(f"games/{alone}/").status_code == 404
    assert [row["username"] for row in bob.all("rankings/classic/")] == ["bob"]
    assert bob.all("rankings/together/teams/") == []
    call_command("rebuild_ratings")
    assert ok(bob.get("users/bob/"))["ratings"] == ratings != {}
    moved = api("shy-vole")
    assert [best["ruleset"] for best in ok(moved.get("users/shy-vole/"))["bests"]] == ["tiny"]
    assert moved.record(alone)["players"][0]["name"] == "shy-vole"
    assert not User.objects.get(pk=moved.id).queue_places.exists()
