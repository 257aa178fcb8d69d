"""A guest's name and things, when they rename, sign up or log in."""

import pytest
from django.test import Client

from accounts import signals
from accounts.models import User
from tests.support.clients import PASSWORD
from tests.support.events import Desk

pytestmark = pytest.mark.django_db


def open_room(client):
    return client.post("/games/", {"ruleset": "classic", "company": "friends"}).url.split("/")[2]


def rename(client, name):
    return client.post("/accounts/name/", {"name": name})


def sign_up(client, name, **fields):
    fields |= {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", fields, follow=True)


def names_in(desk):
    return [entry["name"] for entry in desk.all("entries/")]


@pytest.fixture
def desk(api, client):
    """An event with Sam from the organiser's list, and then the client as the guest Kim."""
    desk = Desk(api("organiser"), ["Sam"], guests=True)
    rename(client, "Kim")
    open_room(client)
    assert client.post(f"/api/v1/{desk.path}entries/", {}, "application/json").status_code == 201
    return desk


@pytest.mark.parametrize("page", ["", "games/", "games/?ruleset=classic"])
def test_a_guests_own_pages_lead_to_those_of_their_new_account(client, page):
    open_room(client)
    shown = sign_up(client, "ada", next=f"/users/{User.objects.get().username}/{page}")
    assert (shown.status_code, shown.redirect_chain[-1][0]) == (200, f"/users/ada/{page}")


def test_a_new_name_reaches_the_event(client, desk):
    rename(client, "Kimberley")
    assert names_in(desk) == ["Sam", "Kimberley"]


def test_a_guest_cannot_rename_to_somebody_in_their_event(client, desk):
    assert "already called SAM" in rename(client, "SAM").text
    assert names_in(desk) == ["Sam", "Kim"]


def test_a_guest_who_signs_up_as_a_namesake_is_numbered_in_the_event(client, desk):
    sign_up(client, "sam")
    assert names_in(desk) == ["Sam", "sam (2)"]


def test_a_guest_cannot_rename_to_somebody_in_their_room(client, api):
    game, friend = open_room(client), Client()
    rename(client, "Sam")
    friend.post(f"/games/{game}/join/", {"name": "Kim"})
    assert "already called sam" in rename(friend, "sam").text
    rename(friend, "KIM")
    assert [player["name"] for player in api().view(game)["players"]] == ["Sam", "KIM"]


@pytest.mark.parametrize("name", ["Sam", "Lee"], ids=["in their event", "in their other room"])
def test_joining_a_room_gives_a_guest_no_name_that_is_taken_elsewhere(client, desk, name):
    Client().post(f"/games/{open_room(client)}/join/", {"name": "Lee"})
    shown = client.post(f"/games/{open_room(Client())}/join/", {"name": name}, follow=True)
    assert f"already called {name}" in shown.text
    assert client.get("/api/v1/me/").json()["name"] == "Kim"


def test_the_limit_on_renames_holds_for_the_form_that_joins_a_room(client, settings):
    game = open_room(client)
    settings.RATE_LIMITS = True
    answers = [client.post(f"/games/{game}/join/", {"name": f"Kim {n}"}) for n in range(21)]
    assert [answer.status_code for answer in answers] == [302] * 20 + [429]
    assert client.get("/api/v1/me/").json()["name"] == "Kim 19"


def test_a_hand_over_that_fails_leaves_the_guest_everything(client, desk):
    def fail(**kwargs):
        raise RuntimeError

    guest, ada = User.objects.get(is_guest=True), User.objects.create_user("ada", password=PASSWORD)
    credentials = {"login": "ada", "password": PASSWORD}
    signals.guest_became_user.connect(fail)
    try:
        with pytest.raises(RuntimeError):
            client.post("/accounts/login/", credentials)
    finally:
        signals.guest_became_user.disconnect(fail)
    assert (guest.seats.count(), guest.entries.count()) == (1, 1)
    assert client.get("/api/v1/me/").json()["id"] == guest.pk

    client.post("/accounts/login/", credentials)
    assert (ada.seats.count(), names_in(desk)) == (1, ["Sam", "ada"])
    assert not User.objects.filter(is_guest=True).exists()


def test_the_next_guest_at_a_browser_does_not_get_the_last_ones_name(client):
    rename(client, "Kim")
    sign_up(client, "ada")
    assert client.post("/accounts/logout/", follow=True).context["visitor"].name != "Kim"


@pytest.mark.parametrize(
    ("sent", "kept"),
    [('{"theme": "dark"}', {"theme": "dark"}), ('{"theme": "<b>"}', {}), ("[1]", {}), ("", {})],
)
def test_signing_up_takes_a_guests_preferences_along_if_they_are_sound(client, sent, kept):
    sign_up(client, "ada", preferences=sent)
    assert client.get("/api/v1/me/preferences/").json() == kept
