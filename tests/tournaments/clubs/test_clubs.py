"""Clubs that are no class: their members, organisers, events and rankings, through the API."""

import io
import json
import zipfile

import pytest
from django.test import Client

from accounts import bans
from accounts.data import archive, delete_account
from accounts.models import Scope, User
from config.common.api.errors import ApiError
from tests.support.classes import a_class
from tests.support.clients import Caller
from tests.support.clubs import Clubhouse
from tests.support.events import Desk
from tests.support.inprocess import DjangoHttp, browser, contest, solo
from tests.support.school import move_into, play_the_daily
from tournaments.clubs import allowances, events
from tournaments.clubs.clubhouse import membership
from tournaments.clubs.models import Club, Removal
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


def refusal(response):
    return response.status_code, response.json()["code"]


def user(name):
    return User.objects.get(username=name)


def test_a_club_is_joined_by_its_code_until_that_is_replaced(api):
    club, bob, cy = Clubhouse("ada"), api("bob"), api("cy")
    assert bob.get(club.path).json()["code"] is None
    assert refusal(club.join(bob, "WRONG")) == (403, "bad_code")
    assert refusal(bob.post(f"{club.path}members/", {})) == (403, "bad_code")
    for _ in range(2):
        assert club.join(bob, f" {club.code[:3]}-{club.code[3:]}".lower()).status_code == 201
    seen = bob.get(club.path).json()
    assert (seen["members"], seen["role"], seen["code"]) == (2, "member", None)
    assert refusal(bob.post(f"{club.path}code/")) == (403, "not_organiser")

    code = club.founder.post(f"{club.path}code/").json()["code"]
    assert refusal(club.join(cy)) == (403, "bad_code")
    assert cy.get(f"clubs/codes/{club.code}/").status_code == 404
    assert cy.get(f"clubs/codes/{code}/").json()["id"] == club.id
    assert club.roles() == {"ada": "organiser", "bob": "member"}
    assert club.join(cy, code).status_code == 201


def test_an_open_club_needs_no_code_unless_it_is_for_members_only(api):
    club = Clubhouse("ada", needs_code=False)
    assert api("bob").post(f"{club.path}members/", {}).status_code == 201
    assert club.change(private=True).json()["needs_code"]
    assert api("cy").post(f"{club.path}members/", {}).status_code == 404
    assert club.join(api("cy"), Clubhouse("di").code).status_code == 404
    assert club.join(api("cy")).status_code == 201


def test_guests_and_pupils_join_no_club_and_pupils_see_none(api):
    club, group = Clubhouse("ada", needs_code=False), a_class()
    guest, pupil = Caller(DjangoHttp(), api().post("guests/").json()["token"]), api("keen-otter")
    assert refusal(club.join(guest)) == (403, "missing_scope")
    assert club.join(pupil).status_code == 404
    for path in (club.path, f"{club.path}members/", f"clubs/codes/{club.code}/"):
        assert pupil.get(path).status_code == 404
    assert pupil.all("clubs/public/") == []
    at_a_browser = browser("keen-otter")
    assert at_a_browser.get(club.page).status_code == 404
    assert at_a_browser.post(f"/clubs/join/{club.code}/").status_code == 403
    assert api("bob").get(f"clubs/codes/{group.code}/").status_code == 404
    assert club.roles() == {"ada": "organiser"}


def test_somebody_who_left_can_come_back_but_not_somebody_who_was_removed(api):
    club, bob, cy = Clubhouse("ada", "bob", "cy", needs_code=False), api("bob"), api("cy")
    assert refusal(club.remove("cy", by=bob)) == (403, "not_organiser")
    assert club.remove("bob", by=bob).status_code == club.remove("cy").status_code == 204
    assert club.join(bob).status_code == 201
    assert refusal(club.join(cy)) == (403, "removed")
    assert [each["username"] for each in club.founder.all(f"{club.path}removed/")] == ["cy"]
    assert club.founder.request("DELETE", f"{club.path}removed/CY/").status_code == 204
    assert "cy" not in club.roles()
    assert club.join(cy).status_code == 201


def test_every_organiser_runs_every_event_for_as_long_as_they_are_one(api):
    club, bob = Clubhouse("ada", "bob"), api("bob")
    over, coming = club.event("AB"), club.event("AB")
    over.post("cancel/")

    def rights(caller):
        return [caller.get(f"{each.path}log/").status_code for each in (over, coming)]

    assert rights(bob) == [403, 403]
    assert refusal(club.set_role("ada", "member")) == (409, "last_organiser")
    assert club.set_role("bob", "organiser").json()["role"] == "organiser"
    assert rights(bob) == [200, 200]
    assert bob.get(f"{club.event().path}log/").status_code == 200
    answer = browser("ada").post(f"/{coming.path}desk/organisers/", {"remove": bob.id}, follow=True)
    assert "organise all of its events" in answer.text
    assert rights(bob) == [200, 200]

    assert club.set_role("ada", "member", by=bob).status_code == 200
    assert rights(club.founder) == [403, 403]
    assert bob.request("DELETE", over.path).status_code == 204


def test_a_helper_at_one_event_cannot_delete_it(api):
    club, helper = Clubhouse("ada", "bob"), api("helper")
    event = club.event()
    browser("ada").post(f"/tournaments/{event.id}/desk/organisers/", {"username": "helper"})
    club.remove("ada")
    assert helper.get(f"{event.path}log/").status_code == 200
    assert refusal(helper.request("DELETE", event.path)) == (403, "not_owner")


@pytest.mark.parametrize("fate", ["leaves", "is deleted", "is banned", "moves into a class"])
def test_a_club_and_its_events_outlive_its_founder(api, fate):
    club, cy = Clubhouse("ada", "bob", "cy", "di"), api("cy")
    coming, running = club.event("AB"), club.event("AB")
    running.start()
    bans.ban(user("bob"))
    {
        "leaves": lambda: club.remove("ada"),
        "is deleted": lambda: delete_account(user("ada")),
        "is banned": lambda: bans.ban(user("ada")),
        "moves into a class": lambda: move_into(a_class(), "ada", "shy-newt", "Ada"),
    }[fate]()
    assert club.roles(cy) == {"cy": "organiser", "di": "member"}
    assert Desk.ok(cy.post(f"{coming.path}entries/", {"name": "C"}), 201)
    assert Desk.ok(cy.post(f"{running.path}finish/"))["status"] == "finished"


def test_a_club_whose_members_are_all_banned_is_not_listed(api):
    Clubhouse("ada")
    bans.ban(user("ada"))
    assert api().all("clubs/public/") == []


@pytest.mark.parametrize("by", ["an organiser", "the last to leave", "staff"])
def test_deleting_a_club_keeps_its_events_and_their_privacy(api, by):
    club = Clubhouse("ada", private=True)
    event = club.event("AB")
    event.start()
    event.post("finish/")
    {
        "an organiser": lambda: club.founder.request("DELETE", club.path),
        "the last to leave": lambda: club.remove("ada"),
        "staff": lambda: browser("root", is_staff=True, is_superuser=True).post(
            f"/admin/clubs/club/{club.id}/delete/", {"post": "yes"}
        ),
    }[by]()
    assert not Club.objects.exists()
    assert (event.event["club"], event.event["private"]) == (None, True)
    assert len(event.all("standings/")) == 2
    assert event.caller.get(f"{event.path}log/").status_code == 200


def test_the_events_of_a_club_for_members_only_are_private(api):
    club, bob, outsider = Clubhouse("ada", "bob"), api("bob"), api("outsider")
    earlier = club.event()
    assert len(outsider.all(f"tournaments/?club={club.id}")) == 1
    club.change(private=True)
    later = club.event()
    assert outsider.all("tournaments/") == []
    assert [each["club"] for each in bob.all("tournaments/")] == [club.id] * 2
    assert club.founder.request("PATCH", earlier.path, {"private": False}).status_code == 400

    later.seat(outsider)
    Client().post(f"/{later.path}enter/")
    assert len(later.all("entries/")) == 2
    assert [(each["id"], each["club"]) for each in outsider.all("tournaments/")] == [
        (later.id, None)
    ]
    club.change(private=False)
    assert earlier.event["private"]


def test_public_clubs_are_found_by_name_or_description_the_largest_first(api):
    small = Clubhouse("ada", name="Leeds library")
    large = Clubhouse("bob", "cy", name="Owls", description="We meet in Leeds.")
    Clubhouse("di", name="Leeds at night", private=True)
    Clubhouse("di", name="York")
    a_class(name="Leeds primary")
    assert [each["id"] for each in api("di").all("clubs/public/?search=leeds")] == [
        large.id,
        small.id,
    ]


def test_long_lists_are_paged_with_nobody_lost(api):
    club = Clubhouse("ada")
    for number in range(55):
        member = User.objects.create_user(f"member{number}")
        member.memberships.create(club_id=club.id, role="member")
        other = Club.objects.create(kind="club", name=f"Club {number}")
        other.members.create(user=member, role="organiser")
    club.set_role("member54", "organiser")
    assert list(club.roles()) == ["ada", "member54", *(f"member{n}" for n in range(54))]
    assert len({each["id"] for each in api().all("clubs/public/")}) == 56


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ("MEMBERS_OF_A_CLUB", "club_full"),
        ("CLUBS_OF_A_MEMBER", "too_many_clubs"),
        ("ORGANISERS_OF_A_CLUB", "too_many_organisers"),
        ("CLUBS_OF_AN_ORGANISER", "too_many_clubs"),
    ],
)
def test_a_limit_is_named(api, monkeypatch, limit, code):
    club, _bobs = Clubhouse("ada"), Clubhouse("bob")
    monkeypatch.setattr(allowances, limit, 1)
    answer = club.join(api("bob"))
    if "ORGANISER" in limit:
        answer = club.set_role("bob", "organiser")
    assert refusal(answer) == (409, code)
    assert " is 1." in answer.json()["detail"]


@pytest.mark.parametrize(
    "body",
    [
        {"description": "x" * 1001},
        {"description": "\u202e"},
        {"name": " "},
        {"private": "perhaps"},
        {"kind": "class", "private": False},
    ],
)
def test_bad_settings_are_refused_by_name(api, body):
    answer = api("ada").post("clubs/", {"name": "Owls", "kind": "club"} | body)
    assert answer.status_code == 400
    assert list(body)[-1] in answer.json()["detail"]
    assert not Club.objects.exists()


def test_a_token_needs_the_scope_for_what_it_does(api):
    club = Clubhouse("ada", "bob", private=True)
    player, reader = api("ada", scopes=[Scope.PLAY]), api("bob", scopes=[Scope.READ])
    assert refusal(club.remove("bob", by=player)) == (403, "missing_scope")
    assert refusal(club.remove("bob", by=reader)) == (403, "missing_scope")
    assert reader.get(club.path).status_code == 200
    assert api("bob", scopes=[]).get(club.path).status_code == 404
    competitor = api("bob", scopes=[Scope.COMPETE])
    for route in ("", "members/", "rankings/classic/", "seasons/"):
        assert refusal(competitor.get(club.path + route)) == (403, "missing_scope")


@pytest.mark.long
def test_a_club_ranks_only_its_members(api, clock):
    club = Clubhouse("ada", "bob", "cy")
    ada, bob, cy, outsider = map(api, ("ada", "bob", "cy", "outsider"))
    for player, seconds in (outsider, 10), (bob, 20), (ada, 30), (cy, 5):
        solo(clock, player, seconds)
    for player in outsider, ada:
        play_the_daily(clock, player)
    contest(clock, [outsider, ada, bob], [3, 2, 1])
    club.remove("cy")
    today = ada.get("daily/").json()["date"]
    for route, page, names in [
        ("classic/", "ratings/", ["ada", "bob"]),
        ("tiny/solo/", "bests/tiny/", ["bob", "ada"]),
        (f"puzzle/daily/{today}/", "dailies/", ["ada"]),
    ]:
        rows = api().all(f"{club.path}rankings/{route}")
        assert [(each["rank"], each["username"]) for each in rows] == list(enumerate(names, 1))
        shown = browser("ada").get(club.page + page).context["rows"]
        assert [(each.rank, each.user.username) for each in shown] == list(enumerate(names, 1))


def test_the_chat_is_for_members_and_organisers_moderate_it(api):
    club, bob, cy = Clubhouse("ada", "bob", "cy"), api("bob"), api("cy")
    chat, ada = f"{club.path}chat/", club.founder
    said = Desk.ok(bob.post(chat, {"text": "Boo"}), 201)["id"]
    assert api("outsider").all(chat) == []
    assert refusal(api("outsider").post(chat, {"text": "Hi"})) == (403, "chat_closed")
    assert [each["text"] for each in cy.all(chat)] == ["Boo"]
    cy.request("PUT", "users/bob/block/")
    assert cy.all(chat) == []
    assert refusal(cy.request("DELETE", f"{chat}{said}/")) == (403, "not_moderator")
    assert ada.request("PUT", f"{chat}mutes/bob/").status_code == 204
    club.remove("bob", by=bob)
    club.join(bob)
    assert refusal(bob.post(chat, {"text": "Back"})) == (403, "muted")
    assert ada.request("DELETE", f"{chat}{said}/").status_code == 204
    assert ada.all(chat) == []


def test_staff_see_what_is_reported_and_can_hide_the_club(api):
    club = Clubhouse("ada", "bob", "cy", name="Rude name", description="Rude words")
    event, chat = club.event(), f"{club.path}chat/"
    said = api("bob").post(chat, {"text": "Rude remark"}).json()["id"]
    api("cy").post("reports/", {"username": "bob", "reason": "Unkind", "message": said})
    assert api("outsider").post(f"{club.path}reports/", {"reason": "See"}).status_code == 204
    assert refusal(club.founder.post(f"{club.path}reports/", {"reason": "x"})) == (409, "own_club")

    staff = browser("root", is_staff=True, is_superuser=True)
    queue, in_admin = staff.get("/reports/").text, f"/admin/clubs/club/{club.id}/change/"
    assert all(each in queue for each in ("Rude name", "Rude words", "Rude remark", in_admin))
    assert [each["username"] for each in api("root").all("reports/")] == ["bob", "ada"]
    assert api("root").all(chat) == []
    staff.post(in_admin, {"name": "Renamed", "description": "", "private": "on"})
    assert club.founder.get(club.path).json()["name"] == "Renamed"
    assert api().all("clubs/public/") == []
    assert event.event["private"]


def test_the_download_has_own_clubs_and_removals_and_deletion_erases_them():
    own, other = Clubhouse("ada", description="Ours"), Clubhouse("bob", "ada")
    other.remove("ada")
    with zipfile.ZipFile(io.BytesIO(b"".join(archive(user("ada"))))) as download:
        text = download.read("clubs.json").decode()
    first, second = json.loads(text)
    assert (first["id"], first["description"], second["id"]) == (own.id, "Ours", other.id)
    assert own.code not in text
    delete_account(user("ada"))
    assert not Removal.objects.exists()
    assert list(Club.objects.values_list("id", flat=True)) == [other.id]


def test_a_request_that_waited_while_its_sender_was_removed_changes_nothing():
    house = Clubhouse("org", "deputy")
    Desk.ok(house.set_role("deputy", "organiser"))
    event = Tournament.objects.get(pk=house.event().id)
    club, (org, deputy) = Club.objects.get(), User.objects.order_by("pk")
    assert house.remove("deputy").status_code == 204
    for late in (
        lambda: membership.remove(club, org, by=deputy),
        lambda: membership.set_role(club, org, "member", by=deputy),
        lambda: events.create(club, deputy, {"name": "Mine", "ruleset": "classic"}),
    ):
        with pytest.raises(ApiError, match="organisers"):
            late()
    assert (house.roles(), Tournament.objects.get()) == ({"org": "organiser"}, event)
