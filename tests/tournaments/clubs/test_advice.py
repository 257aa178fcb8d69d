"""The advice that a club's pages give, and when they keep it to themselves."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.clients import text_of
from tests.support.clubs import Clubhouse
from tests.support.inprocess import browser

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("tab", ["", "members/", "calendar/"])
def test_a_link_that_no_phone_can_open_says_so(settings, tab):
    page, organiser = Clubhouse("ada").page + tab, browser("ada")
    assert "this computer only" in text_of(organiser.get(page, HTTP_HOST="localhost"))
    settings.PUBLIC_URL = "https://set.example.org"
    assert "this computer only" not in text_of(organiser.get(page, HTTP_HOST="localhost"))


def test_a_clubs_member_is_not_asked_on_the_home_page_whether_they_teach():
    Clubhouse("ada", "bob")
    asked = ["Do you teach?" in text_of(browser(name).get("/")) for name in ("bob", "cy")]
    assert asked == [False, True]
    assert "Do you teach?" in text_of(browser("bob").get("/clubs/"))


def test_the_desk_warns_that_an_event_at_real_tables_will_not_wait_unless_it_is_paused():
    def warns(desk):
        return "it starts by itself" in text_of(browser("ada").get(f"/{desk.path}desk/"))

    club, tomorrow = Clubhouse("ada"), timezone.now() + timedelta(days=1)
    timed = club.event(starts_at=tomorrow.isoformat())
    assert (warns(timed), warns(club.event())) == (True, False)
    timed.ok(timed.post("pause/"))
    assert not warns(timed)
