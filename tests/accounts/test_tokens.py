import pytest
from django.test import Client

from accounts.models import Token, User
from tests.support.clients import PASSWORD, Caller
from tests.support.inprocess import DjangoHttp, browser, everything_stored


@pytest.fixture
def ada(db, clock):
    User.objects.create_user("ada", password=PASSWORD)
    client = Client()
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


def test_a_token_is_shown_once_keeps_to_its_scopes_and_expires(ada, clock):
    made = ada.post("/accounts/tokens/", {"name": "Stats", "scopes": ["read"], "days": 7})
    program = Caller(DjangoHttp(), secret := made.context["secret"])
    assert "never used" in made.text
    assert (program.get("me/").status_code, program.post("games/", {}).json()["code"]) == (
        200,
        "missing_scope",
    )
    page = ada.get("/accounts/tokens/").text
    assert ("last used" in page, secret in page, secret[4:] in everything_stored()) == (
        True,
        False,
        False,
    )
    clock.shift(7 * 24 * 3600)
    assert program.get("me/").json()["detail"] == "This token has expired."


def test_the_page_never_gives_compete_and_revokes_only_ones_own(ada):
    assert (
        ada.post("/accounts/tokens/", {"name": "x", "scopes": ["compete"]}).context["form"].errors
    )
    for _reload in range(2):
        ada.post("/accounts/tokens/", {"name": "x", "scopes": ["play"]})
    path = f"/accounts/tokens/{Token.objects.get().pk}/revoke/"
    assert (browser("bob").post(path).status_code, Token.objects.count()) == (404, 1)
    ada.post(path)
    assert not Token.objects.exists()


def test_the_page_gives_moderate_to_staff_alone(ada):
    asked = {"name": "Queue", "scopes": ["moderate"]}
    assert ada.post("/accounts/tokens/", asked).context["form"].errors
    User.objects.update(is_staff=True)
    assert 'value="moderate"' in ada.post("/accounts/tokens/", asked).text
    assert Token.objects.get().scopes == ["moderate"]
