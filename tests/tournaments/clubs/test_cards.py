import re

import pytest
from django.test import Client

from config.common.limits import Limit
from games.models import Seat
from tests.support.clients import text_of
from tests.support.inprocess import browser, everything_stored
from tests.support.login_cards import class_with_cards, logged_in

WRONG_KEY = "CCCC-DDDD-FFFF"


@pytest.fixture
def made(api):
    return class_with_cards(api("teacher"), "Ada", "Bob")


def who(client):
    return client.get("/api/v1/me/").json().get("username")


def test_a_key_is_typed_in_any_way_on_a_closed_site(made, client, settings):
    settings.GUESTS_WELCOME = settings.SIGNUP_OPEN = False
    card = made[1][0]
    assert re.fullmatch("[^-0O1IL2Z5S6G8B]{4}(-[^-0O1IL2Z5S6G8B]{4}){2}", card["key"])
    assert 'href="/card/"' in text_of(client.get("/", follow=True))
    assert 'name="key"' in text_of(client.get("/card", follow=True))
    for typed in card["key"], card["key"].replace("-", "").lower(), " ".join(card["key"]):
        home = text_of(client.post("/card/", {"key": typed}, follow=True))
        assert card["username"] in home
        assert "Not you?" in home
        assert not re.search("Ada|/lobby/|/rankings/", home)
        assert client.post("/card/not-you/").url == "/card/"
        assert who(client) is None


def test_opening_a_link_sends_no_key_and_logs_nobody_in(made, client):
    card = made[1][0]
    assert card["link"] == f"http://testserver/card/#{card['key']}"
    assert client.head(card["link"]).status_code == 200
    assert client.get(f"/card/?key={card['key']}").status_code == 200
    assert who(client) is None


def test_another_card_switches_child_but_a_teacher_is_asked_first(made):
    (ada, bob), laptop = made[1], browser("teacher")
    assert "logs <bdi>teacher</bdi> out" in text_of(laptop.post("/card/", {"key": ada["key"]}))
    assert who(laptop) == "teacher"
    laptop.post("/card/", {"key": ada["key"], "switch": ""})
    assert who(laptop) == ada["username"]
    laptop.post("/card/", {"key": bob["key"]})
    assert who(laptop) == bob["username"]


def test_a_guests_games_stay_the_guests(made, client):
    client.post("/games/", {"ruleset": "classic", "company": "alone"})
    guest = who(client)
    for card in made[1]:
        client.post("/card/", {"key": card["key"]})
    assert Seat.objects.get().user.username == guest
    client.post("/card/not-you/")
    assert who(client) == guest


def test_a_card_stays_the_same_until_it_is_replaced(made, api, client):
    path, (ada, bob) = made
    teacher, key = api("teacher"), f"{path}members/{ada['username']}/key/"
    assert teacher.get(key).json() == ada
    assert ada["key"] in text_of(browser("teacher").get(f"/{path}cards/"))
    token, classmate = logged_in(api().http, ada), logged_in(api().http, bob)
    client.post("/card/", {"key": ada["key"]})
    new = teacher.post(key).json()
    assert (who(client), token.get("me/").status_code) == (None, 401)
    assert api().post("pupils/login/", {"key": ada["key"]}).json()["code"] == "bad_key"
    assert logged_in(api().http, new).id == token.id
    assert classmate.get("me/").status_code == 200


def test_the_database_gives_no_key_without_the_sites_secret(made, api, settings):
    path, (ada, _) = made
    assert ada["key"].replace("-", "") not in everything_stored().replace("-", "")
    settings.SECRET_KEY = "that of another site"
    assert api().post("pupils/login/", {"key": ada["key"]}).status_code == 401
    reprinted = api("teacher").get(f"{path}members/{ada['username']}/key/").json()
    assert reprinted["key"] != ada["key"]
    assert logged_in(api().http, reprinted).name == ada["username"]


def test_a_child_who_tries_key_after_key_holds_up_only_their_own_tablet(made, settings, clock):
    settings.RATE_LIMITS = True
    masher, neighbour = (Client(REMOTE_ADDR="192.0.2.18") for _ in range(2))
    masher.get("/card/")
    assert "does not work" in text_of(masher.post("/card/", {"key": "asdfghjkl"}))
    answers = [masher.post("/card/", {"key": WRONG_KEY}).status_code for _ in range(41)]
    assert answers == [200] * 40 + [429]
    neighbour.post("/card/", {"key": made[1][0]["key"]})
    assert who(neighbour) == made[1][0]["username"]


def test_an_address_has_600_tries_a_minute(made, settings, clock):
    settings.RATE_LIMITS = True
    program = Client(REMOTE_ADDR="192.0.2.19")

    def send(key):
        return program.post("/api/v1/pupils/login/", {"key": key}, "application/json").status_code

    for _ in range(599):
        Limit.KEYS_AT_AN_ADDRESS.spend("192.0.2.19")
    assert [send("mashed"), send(WRONG_KEY)] == [401, 401]
    assert send(made[1][0]["key"]) == 429
    clock.shift(61)
    assert send(made[1][0]["key"]) == 200


def test_a_teacher_is_told_when_tablets_cannot_reach_the_address(made, settings):
    teacher, cards = browser("teacher"), f"/{made[0]}cards/"
    assert "make run HOST=0.0.0.0" in text_of(teacher.get(cards, HTTP_HOST="127.0.0.1:8000"))
    settings.PUBLIC_URL = "http://192.168.1.20:8000"
    page = text_of(teacher.get(cards, HTTP_HOST="127.0.0.1:8000"))
    assert "192.168.1.20:8000<wbr>/card" in page
    assert "HOST=" not in page


def test_a_pupil_finds_their_own_pages_and_can_leave_from_an_error_page(api, client):
    _, [card] = class_with_cards(api("another-teacher"), "Ada")
    assert "Not you?" not in text_of(client.get("/nowhere/"), 404)
    home = client.post("/card/", {"key": card["key"]}, follow=True).text
    for label in "Profile", "Your games", "Account":
        [address] = re.findall(f'href="([^"]+)">{label}<', home)
        assert client.get(address).status_code == 200
    missing = client.get("/nowhere/")
    assert (missing.status_code, "Not you?" in missing.text) == (404, True)
