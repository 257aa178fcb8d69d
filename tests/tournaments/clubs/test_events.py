"""Events for a class alone. That outsiders see nothing of them is in `test_walk.py`."""

import pytest
from django.test import Client

from accounts.models import User
from games.models import Game
from tests.support.classes import a_class
from tests.support.clients import text_of
from tests.support.events import Desk, games
from tests.support.inprocess import browser, caller
from tournaments.clubs import classes, pupils
from tournaments.formats.registry import FORMATS
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db

PUPILS = {f"keen-{animal}": f"Real {animal[::-1]}" for animal in "otter heron lynx wren".split()}
OTTER, HERON, LYNX, WREN = PUPILS


@pytest.fixture
def club():
    return a_class(PUPILS)


def class_desk(club, usernames=tuple(PUPILS), **settings):
    return Desk(caller("teacher"), club=club.id, usernames=list(usernames), **settings)


def body_at(client, path):
    return client.get(f"/{path}").getvalue().decode()


def code_of(response):
    return response.status_code, response.json()["code"]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_teacher_enters_the_ticked_pupils_in_one_step(club, kind):
    teacher, page = browser("teacher"), f"/clubs/{club.id}/events/"
    form = teacher.get(f"{page}new/").context["form"]
    assert set(form["pupils"].value()) == set(PUPILS)
    sent = {each.name: each.value() for each in form if each.value() is not None}
    made = teacher.post(f"{page}new/", sent | {"format": kind, "pupils": [OTTER, LYNX]})
    event = Tournament.objects.get()
    assert made.url == f"/tournaments/{event.id}/desk/"
    assert [entry.name for entry in event.entries.all()] == [OTTER, LYNX]
    assert (event.format, event.private, event.rated) == (kind, True, False)
    assert event.get_absolute_url() in teacher.get(page).text
    assert event.get_absolute_url() in browser(OTTER).get("/").text
    assert event.get_absolute_url() not in text_of(browser(HERON).get("/"))

    assert PUPILS[HERON] in teacher.get(f"{made.url}members/").text
    teacher.post(f"{made.url}members/", {"usernames": HERON})
    assert event.entries.last().name == HERON


def test_online_pupils_are_called_to_games_that_are_the_classs(club):
    desk, otter = class_desk(club, [OTTER, HERON], venue="online"), caller(OTTER)
    desk.start()
    [game] = games(desk)
    assert Game.objects.get().classroom == club.id
    assert f"/games/{game}/" in body_at(browser(OTTER), desk.path)
    assert f"/games/{game}/" in body_at(browser(OTTER), "accounts/notices/")
    assert otter.post(f"{desk.path}chat/", {"preset": "hello"}).status_code == 201
    assert otter.post(f"{desk.path}chat/", {"text": "I am Real"}).status_code == 403
    assert [each["id"] for each in otter.all("tournaments/")] == [desk.id]
    assert otter.post(f"{Desk(caller('stranger')).path}entries/", {}).status_code == 404


def test_real_names_are_for_teachers_and_not_for_the_wall(club):
    desk, teacher, pupil = class_desk(club), browser("teacher"), browser(HERON)
    desk.start()
    pupils.rename(club.pupils.get(user__username=OTTER), "=Corrected <b>")
    for page in ("", "desk/", "desk/rounds/by-hand/", "rounds/1/", "rounds/1/?by=name"):
        answer = teacher.get(f"/{desk.path}{page}")
        assert "=Corrected &lt;b&gt;" in answer.text, page
        assert "no-store" in answer["Cache-Control"], page
        assert "Corrected" not in body_at(pupil, desk.path + page), page
    for page in ("standings.csv", "results.csv"):
        assert f"{OTTER},'=Corrected <b>," in body_at(teacher, desk.path + page)
        assert "real" not in body_at(pupil, desk.path + page).lower()
    for page in ("projector/", "projector/?all", "rounds/1/slips/", "desk/log/"):
        shown = body_at(teacher, desk.path + page)
        assert (OTTER in shown, "Corrected" in shown) == (True, False), page


def test_the_projector_ranks_only_the_top_unless_a_teacher_asks(club):
    desk = class_desk(club)

    def ranked(who, query=""):
        right = body_at(browser(who), f"{desk.path}projector/{query}").split('id="right"')[1]
        return {name for name in PUPILS if name in right}

    first, second = desk.start([OTTER, HERON], [LYNX, WREN])
    assert ranked("teacher") == set()
    desk.result(first, 5, 1)
    desk.result(second, 4, 2)
    assert ranked("teacher") == ranked(WREN, "?all") == {OTTER, LYNX}
    assert ranked("teacher", "?all") == set(PUPILS)
    desk.post("finish/")
    assert caller(HERON).all(f"users/{OTTER}/tournaments/") == []


def test_what_would_open_it_to_outsiders_is_refused_with_a_reason(club):
    desk, stranger = class_desk(club, []), caller("stranger")
    teacher, body = desk.caller, {"name": "Cup", "ruleset": "classic", "club": club.id}
    for change in ({"rated": True}, {"private": False}, {"guests": True}):
        for answer in (
            teacher.post("tournaments/", body | change),
            teacher.request("PATCH", desk.path, change),
        ):
            assert (answer.status_code, "private and unrated" in answer.text) == (400, True)
    assert teacher.request("PATCH", desk.path, {"club": None}).status_code == 400
    assert code_of(desk.post("entries/", {"name": "Ada"})) == (409, "pupils_only")
    assert code_of(desk.post("roster/?preview=1", b"Ada\nBob")) == (409, "pupils_only")
    assert code_of(desk.post("entries/", {"username": "stranger"})) == (400, "not_a_member")
    assert teacher.post("tournaments/", body | {"usernames": [OTTER, "x"]}).status_code == 400
    refusals = [stranger.post("tournaments/", body | {"club": each}) for each in (club.id, "none")]
    assert (refusals[0].status_code, refusals[0].json()) == (400, refusals[1].json())
    told = browser("teacher").post(
        f"/{desk.path}desk/organisers/", {"username": "stranger"}, follow=True
    )
    assert "and by nobody else" in told.text
    event = Tournament.objects.get()
    assert (event.organisers.count(), event.entries.count()) == (1, 0)
    assert Client().get(f"/tournaments/?code={event.code}").status_code == 200
    assert browser(OTTER).get(f"/tournaments/?code={event.code}").url == f"/{desk.path}"


def test_whoever_teaches_the_class_organises_its_events(club):
    desk, colleague = class_desk(club), caller("colleague")
    first = User.objects.get(username="teacher")
    classes.add_teacher(club, first, "colleague")
    later = class_desk(club)
    desk.seat(desk.caller)
    classes.remove_teacher(club, first)
    assert desk.caller.get(desk.path).status_code == 404
    assert desk.caller.all("tournaments/") == []
    assert colleague.all(f"{desk.path}entries/")[-1]["status"] == "withdrawn"
    assert colleague.post(f"{desk.path}rounds/", {}).status_code == 201
    assert colleague.request("DELETE", later.path).status_code == 204


def test_events_follow_their_pupils_and_their_class_to_the_end(club):
    begun, coming = class_desk(club), class_desk(club)
    first, _ = begun.start([OTTER, HERON], [LYNX, WREN])
    begun.result(first, 5, 1)
    pupils.remove(club.pupils.get(user__username=HERON))
    assert coming.statuses["Deleted player"] == "withdrawn"
    assert "heron" not in body_at(browser("teacher"), f"{begun.path}results.csv")

    classes.archive(club)
    assert (begun.event["status"], coming.event["status"]) == ("finished", "cancelled")
    assert begun.standings()[0] == (1, OTTER, 1)
    assert code_of(begun.result(first, 1, 5)) == (409, "archived")
    assert code_of(begun.caller.request("DELETE", begun.path)) == (409, "archived")
    classes.delete(club)
    assert not Tournament.objects.exists()


def test_a_clubs_organiser_enters_a_member_by_username():
    ada, bob = caller("ada"), caller("bob")
    club = Desk.ok(ada.post("clubs/", {"name": "Tuesdays", "kind": "club"}), 201)
    bob.post(f"clubs/{club['id']}/members/", {"code": club["code"]})
    body = {"name": "Cup", "ruleset": "classic", "club": club["id"]}
    assert bob.post("tournaments/", body).status_code == 400
    desk = Desk(ada, club=club["id"])
    assert (desk.event["club"], desk.event["private"]) == (club["id"], False)
    assert bob.post(f"{desk.path}entries/", {"username": "ada"}).status_code == 403
    for _ in range(2):
        assert desk.ok(desk.post("entries/", {"username": "BOB"}), 201)["user_id"] == bob.id
    assert code_of(Desk(ada).post("entries/", {"username": "bob"})) == (400, "not_a_member")
