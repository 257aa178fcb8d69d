import pytest
from django.test import Client

from accounts.models import Token, User
from tests.support.clients import Caller
from tests.support.inprocess import DjangoHttp

pytestmark = pytest.mark.django_db

PASSWORD = "three squiggles"


def sign_up(client, name):
    data = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", data)


def me(client):
    return client.get("/api/v1/me/").json()


def test_signing_up_then_logging_in_in_any_letter_case(client):
    sign_up(Client(), "Zoë")
    wrong = client.post("/accounts/login/", {"login": "Zoë", "password": "two ovals"})
    assert "do not match" in wrong.text
    client.post("/accounts/login/", {"login": "ZOË", "password": PASSWORD})
    assert me(client)["username"] == "Zoë"
    client.post("/accounts/logout/")
    assert me(client)["code"] == "not_authenticated"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ZOE\u0308", "taken"),
        ("a b", "only letters"),
        ("<b>", "only letters"),
        ("x" * 31, "30 characters"),
        ("You", "reserved"),
    ],
)
def test_a_bad_username_is_explained(client, name, words):
    User.objects.create_user("zoë")
    assert words in sign_up(client, name).text
    assert User.objects.count() == 1


def test_a_guest_who_signs_up_keeps_seat_and_role(client, api):
    game = client.post("/games/", {"ruleset": "classic", "company": "friends"}).url.split("/")[2]
    before = api().view(game)
    sign_up(client, "ada")
    after = api().view(game)
    assert after["players"][after["host"]].items() >= {"name": "ada", "kind": "user"}.items()
    assert after["seq"] > before["seq"]


def test_a_new_name_reaches_the_table(client, api):
    game = client.post("/games/", {"ruleset": "classic", "company": "friends"}).url.split("/")[2]
    client.post("/accounts/name/", {"name": "  Grandma   José 🎈 "})
    assert api().view(game)["players"][0]["name"] == "Grandma José 🎈"


def test_a_name_can_be_chosen_before_there_is_a_row(client):
    client.post("/accounts/name/", {"name": "李; x=1"})
    assert client.get("/").context["visitor"].name == "李; x=1"
    assert not User.objects.exists()


@pytest.mark.parametrize("name", ["", " ", "a\x00b", "a\u202eb", "\u200d", "x" * 31, "you"])
def test_a_bad_nickname_is_refused(client, name):
    assert client.post("/accounts/name/", {"name": name}).context["form"].errors


def test_renaming_leads_back_only_to_this_site(client):
    assert client.post("/accounts/name/?next=/lobby/", {"name": "Sam"}).url == "/lobby/"
    assert client.post("/accounts/name/?next=//example.org/", {"name": "Sam"}).url == "/"


def test_a_guests_token_works_and_is_not_stored(api):
    response = api().post("guests/")
    guest = response.json()
    found = Caller(DjangoHttp(), guest["token"]).get("me/").json()
    assert response.status_code == 201
    assert (found["id"], found["username"]) == (guest["id"], guest["username"])
    assert guest["token"][4:] not in str(list(Token.objects.values()))


@pytest.mark.parametrize(
    "revoke", [lambda: Token.objects.all().delete(), lambda: User.objects.update(is_active=False)]
)
def test_a_revoked_token_is_a_401(api, revoke):
    ada = api("ada")
    revoke()
    response = ada.get("me/")
    assert (response.status_code, response.json()["code"]) == (401, "bad_token")
