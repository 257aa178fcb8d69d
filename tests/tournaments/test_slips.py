"""The short links on players' slips."""

import logging
import re

import pytest
from django.test import Client

from accounts.data import delete_account
from config.common.limits import Limit
from config.hosting.logs import Formatter
from tests.support.classes import a_class
from tests.support.inprocess import browser
from tournaments.models import Entry


@pytest.fixture
def desk(new_desk):
    return new_desk(["Ada King", "Bo Lind"], venue="online")


@pytest.fixture
def slip(desk):
    return desk.all("entries/")[0]["short_link"].removeprefix("http://testserver")


def test_the_sheet_has_a_short_link_for_each_name_and_only_organisers_get_them(desk, api):
    links = [entry["short_link"] for entry in desk.all("entries/")]
    assert all(re.fullmatch(r"http://testserver/s/\w{4}-\w{4}-\w{4}", each) for each in links)
    sheet = browser("org").get(f"/{desk.path}desk/links/").text
    assert re.findall(r'class="slip-link" href="(.*?)"', sheet) == links
    assert [each["short_link"] for each in api("bob").all(f"{desk.path}entries/")] == [None, None]


@pytest.mark.parametrize(
    "typed", [str, str.lower, str.upper, "{}/".format, lambda path: path.replace("-", "")]
)
def test_a_slip_seats_its_player_however_it_is_typed(desk, slip, client, typed):
    assert client.post(typed(slip)).url == f"/{desk.path}"
    assert "You are in as <strong><bdi>Ada King" in client.get(f"/{desk.path}").text


def test_its_key_can_be_typed_where_an_events_code_is(slip, client):
    answer = client.get("/tournaments/", {"code": slip[3:].lower()}, follow=True)
    assert "This link is for <strong><bdi>Ada King" in answer.text


def test_the_long_link_seats_the_same_player(desk, slip, client):
    client.post(desk.all("entries/")[0]["link"])
    assert client.get(slip).url == f"/{desk.path}"


def test_a_preview_takes_no_seat_and_no_try_but_guesses_are_limited(
    desk, slip, monkeypatch, settings
):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(Limit.WRONG_SLIPS.rate, "amount", 2)
    hall = Client(REMOTE_ADDR="192.0.2.19")
    looks = [hall.head(slip), hall.get(slip), hall.get(slip), hall.get("/s/no-key")]
    assert [each.status_code for each in looks] == [200, 200, 200, 404]
    assert [entry["user_id"] for entry in desk.all("entries/")] == [None, None]
    assert [hall.get("/s/CCCC-CCCC-CCCC").status_code for _ in range(3)] == [404, 404, 429]
    assert hall.get(slip).status_code == 429
    assert Client(REMOTE_ADDR="192.0.2.20").get(slip).status_code == 200


def test_a_slip_ends_with_the_account_that_took_it(slip, client):
    ada = browser("ada")
    ada.post(slip)
    assert "belongs to an account now" in client.get(slip).text
    delete_account(Entry.objects.get(name="Ada King").user)
    assert client.get(slip).status_code == 404


def test_a_pupil_cannot_use_a_slip(slip):
    a_class({"keen-otter": "Kim Otter"})
    assert browser("keen-otter").post(slip).status_code == 404


def test_the_log_hides_a_slips_key():
    record = logging.makeLogRecord({"msg": "Forbidden: /S/cdfh jkmn prtv"})
    assert Formatter().format(record) == "Forbidden: /S/[hidden]"
