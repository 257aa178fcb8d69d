"""Slips and other ways to a new password, and what each of them ends."""

import re

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.core.cache import cache
from django.test import Client

from accounts.models import User
from tests.support.clients import PASSWORD
from tests.support.inprocess import browser

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "two striped diamonds"
CHOSEN = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


@pytest.fixture(autouse=True)
def ada(db):
    return User.objects.create_user("Ada", password=PASSWORD)


def as_staff(path, fields):
    return browser("head", is_staff=True, is_superuser=True).post(path, fields)


def slip():
    [(_, link)] = as_staff("/accounts/bulk/", {"names": "ada", "reset": "on"}).context["slips"]
    return link


def works(link):
    return not Client().get(link, follow=True).context.get("token_fail")


def use(link):
    client = Client()
    client.post(client.get(link, follow=True).request["PATH_INFO"], CHOSEN)


def log_in(password, client=None):
    fields = {"login": "ada", "password": password}
    return (client or Client()).post("/accounts/login/", fields).status_code == 302


@pytest.fixture
def lock_out(settings):
    def guess():
        for _ in range(2):
            log_in("a guess")
        assert not log_in(PASSWORD)

    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "2/5m/key"}
    yield guess
    cache.clear()


def test_only_the_newest_slip_works_and_only_once():
    lost, newest = slip(), slip()
    assert (works(lost), works(newest)) == (False, True)
    use(newest)
    assert (works(newest), log_in(PASSWORD), log_in(NEW_PASSWORD)) == (False, False, True)


def test_a_slip_outlives_a_log_in_with_the_old_password_but_not_its_week(clock):
    link = slip()
    clock.shift(6 * 24 * 3600)
    assert log_in(PASSWORD)
    assert works(link)
    clock.shift(2 * 24 * 3600)
    assert not works(link)


def test_a_link_from_an_earlier_version_works_until_it_is_replaced(ada):
    key = f"{user_pk_to_url_str(ada)}-{default_token_generator.make_token(ada)}"
    link = f"/accounts/password/reset/key/{key}/"
    assert works(link)
    slip()
    assert not works(link)


def test_anybody_may_ask_for_a_mailed_link_so_it_leaves_the_slip_alone(ada, mailoutbox):
    EmailAddress.objects.create(user=ada, email="ada@example.org", verified=True)
    printed = slip()
    Client().post("/accounts/password/reset/", {"email": "ada@example.org"})
    mailed = re.search(r"/accounts/password/reset/key/\S+", mailoutbox[0].body)[0]
    assert (works(printed), works(mailed)) == (True, True)


def test_making_a_slip_lifts_the_lockout_and_ends_nothing(api, lock_out):
    program = api("Ada")
    lock_out()
    link = slip()
    assert log_in(PASSWORD)
    assert program.get("me/").status_code == 200
    assert "revokes this account’s API token" in Client().get(link, follow=True).text


@pytest.mark.parametrize("way", ["slip", "admin"])
def test_a_reset_lifts_the_lockout_and_ends_tokens_and_sessions(ada, api, client, lock_out, way):
    program, bystander, link = api("Ada"), api("bob"), slip()
    assert log_in(PASSWORD, client)
    lock_out()
    if way == "slip":
        use(link)
    else:
        as_staff(f"/admin/accounts/user/{ada.pk}/password/", CHOSEN)
    assert log_in(NEW_PASSWORD)
    assert (program.get("me/").status_code, client.get("/api/v1/me/").status_code) == (401, 401)
    assert bystander.get("me/").status_code == 200


def test_a_name_that_is_taken_calls_for_another_name_and_not_for_a_reset():
    [fault] = as_staff("/accounts/bulk/", {"names": "ada"}).context["form"].errors["names"]
    assert fault.endswith("That name is taken. Add an initial or a number to make it different.")
