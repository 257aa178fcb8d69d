from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from icalendar import Calendar

from accounts.bans import ban
from accounts.models import User
from tests.support.clubs import Clubhouse
from tests.support.inprocess import browser
from tests.support.seasons import ok
from tests.support.series import TONIGHT, Repeating, sweep_at

pytestmark = pytest.mark.usefixtures("clock", "db")


def address(club, caller, method="GET"):
    return ok(caller.request(method, f"{club.path}calendar/"))["url"]


def read(url):
    """As a calendar app does, with no cookie."""
    response = Client().get(url)
    assert (response.status_code, response["Content-Type"]) == (200, "text/calendar; charset=utf-8")
    return sorted(Calendar.from_ical(response.content).events, key=lambda each: each.start)


def test_a_date_keeps_its_uid_as_it_is_skipped_made_and_moved(clock):
    club = Clubhouse("org")
    weekly = Repeating(club.founder, club=club.id, name="Night #1", time_zone="Europe/London")
    url = address(club, club.founder)
    before = read(url)
    assert [each.start.hour for each in before] == [19] * 4 + [18] * 8

    weekly.skip("2031-03-18")
    sweep_at(clock, TONIGHT)
    after = read(url)
    assert [each["uid"] for each in after[:12]] == [each["uid"] for each in before]
    assert len({each["uid"] for each in after}) == 13
    assert [each["status"] for each in after[:4]] == ["CANCELLED", "CONFIRMED"] * 2
    assert [each["summary"] for each in (after[1], after[3])] == ["Night #2", "Night #3"]
    assert all(new.sequence > old.sequence for old, new in zip(before, after, strict=False))
    assert after[1]["url"].endswith(weekly.newest.path)

    ok(weekly.newest.change(starts_at="2031-03-12T20:00Z"))
    moved = read(url)[1]
    assert (moved["uid"], moved.start) == (after[1]["uid"], datetime(2031, 3, 12, 20, tzinfo=UTC))


def test_only_members_get_private_events_and_text_stays_text(api):
    club = Clubhouse("org", "ada", name="Owls; a, b")
    notes = "Tea, cake;\nEND:VEVENT\nBEGIN:VEVENT\nSUMMARY:x"
    club.event(name="Open; to, all", description=notes, starts_at=TONIGHT)
    club.event(name="With no date")
    Repeating(club.founder, club=club.id, private=True)
    [public] = read(address(club, api()))
    assert public["summary"] == "Open; to, all"
    assert public["description"].startswith(notes)
    assert len(read(address(club, api("ada")))) == 13


def test_more_series_take_no_more_queries(api):
    club = Clubhouse("org")
    url, counts = address(club, api()), []
    for held in (1, 2):
        Repeating(club.founder, club=club.id)
        with CaptureQueriesContext(connection) as queries:
            assert len(read(url)) == 12 * held
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_secret_address_needs_no_log_in_and_ends_with_its_holders_right(api, settings):
    club = Clubhouse("org", "replaces", "removed", "banned", private=True)
    club.event(starts_at=TONIGHT)
    assert Client().get(f"{club.page}calendar.ics").status_code == 404
    urls = [address(club, api(name)) for name in ("org", "replaces", "removed", "banned")]
    settings.GUESTS_WELCOME = False
    assert [len(read(url)) for url in urls] == [1] * 4

    browser("replaces").post(f"{club.page}calendar/replace/")
    club.remove("removed")
    ban(User.objects.get(username="banned"))
    forged = urls[1].replace("-0.", "-1.", 1)
    assert [Client().get(url).status_code for url in [*urls, forged]] == [200] + [404] * 4
    renewed = address(club, api("replaces"))
    assert len(read(renewed)) == len(read(address(club, api("org"), "POST"))) == 1
    assert Client().get(urls[0]).status_code == 404
