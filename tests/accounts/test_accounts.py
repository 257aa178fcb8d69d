import time
from base64 import b32decode

import pytest
from allauth.account.models import EmailAddress
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.test import Client

from accounts.backends import NameOrEmailBackend
from accounts.models import Token, User
from tests.support.clients import PASSWORD, Caller, text_of
from tests.support.inprocess import DjangoHttp

pytestmark = pytest.mark.django_db


def sign_up(client, name, email=""):
    data = {"username": name, "password1": PASSWORD, "password2": PASSWORD, "email": email}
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
        ("Admin", "reserved"),
        ("ＺＯË", "taken"),
        ("zoë\u3164", "Invisible"),
        ("zoë\ufe0f", "only letters"),
        ("a\tb", "only letters"),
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


def test_the_backend_finds_a_user_by_id_as_djangos_own_does():
    ada, banned = User.objects.create_user("ada"), User.objects.create_user("bo", is_active=False)
    ids = (ada.pk, str(ada.pk), banned.pk, None, -1, 2**63, -(2**70))
    assert list(map(NameOrEmailBackend().get_user, ids)) == [ada, ada, *[None] * 5]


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


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Дарья", "ДАРЬЯ"), ("Straße", "STRASSE"), ("李明", "李明"), ("ada", " Ada@Example.ORG ")],
)
def test_any_script_works_and_so_does_the_address(client, name, typed):
    sign_up(Client(), name, "ada@example.org")
    client.post("/accounts/login/", {"login": typed, "password": PASSWORD})
    assert me(client)["username"] == name
    assert client.get(f"/users/{name.upper()}/").status_code == 200


def test_an_address_can_be_changed_and_removed_on_a_site_without_mail(client):
    sign_up(client, "ada", "old@example.org")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    page = client.post(
        "/accounts/email/", {"email": "new@example.org", "action_add": ""}, follow=True
    )
    assert ("new@" in page.text, "old@" in page.text, "on its way" in page.text) == (
        True,
        False,
        False,
    )
    old = Client().post("/accounts/login/", {"login": "old@example.org", "password": PASSWORD})
    assert "do not match" in old.text
    client.post("/accounts/email/", {"email": "new@example.org", "action_remove": ""}, follow=True)
    assert "new@" not in text_of(client.get("/accounts/"))
    assert User.objects.get().email == ""
    assert "sends no mail" in Client().get("/accounts/password/reset/").text


@pytest.mark.parametrize("verified", [False, True])
def test_two_factor_codes_guard_the_log_in_and_a_recovery_code_works_once(client, clock, verified):
    def code(secret):
        return (
            TOTP(b32decode(secret), 6, SHA1(), 30, enforce_key_length=False)
            .generate(time.time())
            .decode()
        )

    def log_in_with(typed):
        other = Client()
        page = other.post("/accounts/login/", {"login": "ada", "password": PASSWORD}, follow=True)
        assert ("Enter your code" in page.text, "username" in me(other)) == (True, False)
        other.post("/accounts/2fa/authenticate/", {"code": typed})
        return "username" in me(other)

    sign_up(client, "ada", "ada@example.org")
    EmailAddress.objects.update(verified=verified)
    assert client.get("/accounts/2fa/totp/activate/").url.startswith("/accounts/reauthenticate/")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    page = client.post("/accounts/2fa/totp/activate/", {"code": code(secret)}, follow=True)
    recovery = page.context["unused_codes"][0]
    clock.shift(90)
    assert [log_in_with(typed) for typed in ("000000", code(secret), recovery, recovery)] == [
        False,
        True,
        True,
        False,
    ]


def test_preferences_are_merged_checked_and_ones_own(api):
    ada, bob = api("ada"), api("bob")
    for change in ({"theme": "dark"}, {"time_zone": "Asia/Kathmandu"}):
        ada.request("PATCH", "me/preferences/", change)
    for bad in ({"theme": "</script>"}, {"time_zone": "../x"}, {"colors": [{}]}, {"x": 1}):
        assert ada.request("PATCH", "me/preferences/", bad).json()["fields"].keys() == bad.keys()
    assert ada.get("me/preferences/").json() == {"theme": "dark", "time_zone": "Asia/Kathmandu"}
    assert bob.get("me/preferences/").json() == {}


def test_the_tables_preferences_are_kept_and_checked(api):
    ada = api("ada")
    chosen = {"card_orientation": "upright", "close_gaps": True, "focus_mode": True, "volume": 0}
    assert ada.request("PATCH", "me/preferences/", chosen).json() == chosen
    for bad in ({"card_orientation": "tilted"}, {"volume": 101}, {"volume": -1}):
        assert ada.request("PATCH", "me/preferences/", bad).json()["fields"].keys() == bad.keys()
    assert ada.get("me/preferences/").json() == chosen


OWN_KEYS = [*(f"Numpad{digit}" for digit in "741852963"), *(f"Key{key}" for key in "UJMIKOLPABCD")]


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        (OWN_KEYS[:12], "Give 21 keys, or none for the standard ones."),
        ([*OWN_KEYS[:20], "KeyU"], "KeyU is given to more than one place."),
        ([*OWN_KEYS[:20], "Space"], "Space cannot be a card's key."),
        ([*OWN_KEYS[:20], "Digit0"], "Digit0 cannot be a card's key."),
        ([*OWN_KEYS[:20], "q"], "q cannot be a card's key."),
    ],
)
def test_own_keys_that_would_not_work_are_refused_by_name(api, keys, reason):
    ada = api("ada")
    ada.request("PATCH", "me/preferences/", {"card_keys": OWN_KEYS})
    refusal = ada.request("PATCH", "me/preferences/", {"card_keys": keys}).json()
    assert refusal["fields"]["card_keys"][0].startswith(reason)
    assert ada.get("me/preferences/").json() == {"card_keys": OWN_KEYS}
    assert ada.request("PATCH", "me/preferences/", {"card_keys": []}).json() == {"card_keys": []}


def test_signing_up_can_be_closed(client, settings):
    settings.SIGNUP_OPEN = False
    assert "Signing up is closed" in sign_up(client, "ada").text
    assert (User.objects.count(), "Sign up" in text_of(client.get("/"))) == (0, False)


def test_a_site_closed_to_guests_shows_them_nothing(client, api, settings):
    guest = Caller(DjangoHttp(), api().post("guests/").json()["token"])
    game = api("ada").open()
    settings.GUESTS_WELCOME = False
    for path in ("/", f"/games/{game}/", "/users/ada/", "/rankings/"):
        assert client.get(path).url.startswith("/accounts/login/")
    assert {caller.get(f"games/{game}/").status_code for caller in (api(), guest)} == {401}
    assert api().post("guests/").json()["code"] == "guests_closed"
    # A monitor still gets its answer. No sweeper runs in this process.
    assert client.get("/healthz").text == "The sweeper is not firing deadlines.\n"
    sign_up(client, "bob")
    assert client.get(f"/games/{game}/").status_code == 200
