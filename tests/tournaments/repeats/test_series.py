from datetime import timedelta

import pytest

from accounts.bans import ban
from accounts.data import delete_account
from accounts.models import User
from tests.support.classes import a_class
from tests.support.clients import text_of
from tests.support.clubs import Clubhouse
from tests.support.inprocess import browser
from tests.support.seasons import League, ok, play_one_table
from tests.support.series import TONIGHT, Repeating, sweep, sweep_at
from tournaments.clubs import classes
from tournaments.forms import EventForm
from tournaments.models import Tournament
from tournaments.repeats import rhythm
from tournaments.repeats.models import Series

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def weekly(api):
    return Repeating(api("org"), rounds=1)


@pytest.fixture
def at_tables(api):
    return Repeating(api("org"), rounds=1, venue="table")


@pytest.mark.parametrize(
    ("repeat", "zone", "first", "following"),
    [
        # On 30 March, Paris has no 02:30. On 26 October it has two.
        ("weekly", "Europe/Paris", "2031-03-23T01:30Z", "03-30T01:30 04-06T00:30"),
        ("weekly", "Europe/Paris", "2031-10-19T00:30Z", "10-26T00:30 11-02T01:30"),
        # Monday morning there is Sunday in UTC, and its clocks go back in April.
        ("weekly", "Pacific/Auckland", "2031-03-30T20:00Z", "04-06T21:00 04-13T21:00"),
        ("monthly", "America/New_York", "2032-01-01T01:00Z", "02-01T01:00 03-01T01:00 04-01T00:00"),
        ("monthly", "UTC", "2033-01-29T19:00Z", "02-28T19:00 03-29T19:00"),
    ],
)
def test_each_is_at_the_same_local_time(api, clock, repeat, zone, first, following):
    series = Repeating(api("org"), repeat=repeat, time_zone=zone, starts_at=first)
    for expected in following.split():
        sweep_at(clock, series.events[-1]["starts_at"])
        assert series.open == [expected]


def test_the_next_is_made_at_the_start_with_the_newest_settings(weekly, clock):
    weekly.change(name="Night #1", game_minutes=7)
    sweep_at(clock, "2031-03-04T18:59")
    assert len(weekly.events) == 1
    sweep_at(clock, TONIGHT)
    old, new = weekly.events
    differing = {name for name in old if old[name] != new[name]}
    assert differing == {"id", "code", "name", "status", "starts_at", "created_at"}
    assert (new["name"], new["repeat"]) == ("Night #2", "weekly")


def test_one_that_is_played_early_is_followed_a_week_after_its_date(at_tables):
    play_one_table(at_tables, {"A": 2, "B": 1})
    sweep()
    assert (at_tables.open, at_tables.newest.ids) == (["03-11T19:00"], {})
    for _twice in range(2):
        ok(at_tables.newest.post("entries/last-time/"))
    assert at_tables.newest.ids.keys() == {"A", "B"}


def test_a_server_that_was_off_makes_only_the_next(weekly, clock):
    sweep_at(clock, "2031-06-05T12:00")
    assert [each["status"] for each in weekly.events] == ["cancelled", "open"]
    assert weekly.open == ["06-10T19:00"]


def test_one_that_just_missed_its_start_waits_and_can_be_put_off_alone(weekly, clock):
    sweep_at(clock, "2031-03-04T19:20")
    ok(weekly.change(starts_at="2031-03-04T19:45Z"))
    assert weekly.open == ["03-04T19:45", "03-11T19:00"]
    assert weekly.all("dates/")[1]["starts_at"] == "2031-03-18T19:00:00.000Z"


def test_at_real_tables_it_waits_for_people_to_be_entered_at_the_door(at_tables, clock):
    tonight = at_tables.newest
    sweep_at(clock, "2031-03-04T19:01")
    assert "Start it once the players are here" in text_of(
        browser("org").get(f"/{tonight.path}desk/")
    )
    for name in "AB":
        ok(tonight.post("entries/", {"name": name}), 201)
    ok(tonight.post("rounds/"), 201)
    assert [each["status"] for each in at_tables.events] == ["running", "open"]


def test_online_it_is_cancelled_if_nobody_has_entered(weekly, clock):
    sweep_at(clock, TONIGHT)
    assert [each["status"] for each in weekly.events] == ["cancelled", "open"]


def test_it_stops_after_four_that_nobody_played_and_can_be_started_again(weekly, clock):
    for week in range(6):
        clock.move_to(TONIGHT)
        clock.shift(timedelta(weeks=week))
        sweep()
    assert [each["status"] for each in weekly.events] == ["cancelled"] * 4
    assert "nobody was playing" in text_of(browser("org").get(f"/{weekly.newest.path}desk/"))
    ok(weekly.change(repeat="weekly"))
    sweep()
    assert weekly.open == ["04-15T19:00"]


def test_neither_a_holiday_nor_a_fourth_evening_that_is_played_stops_it(at_tables, clock):
    for _week in range(4):
        at_tables.newest.post("cancel/")
        sweep()
    for _week in range(3):
        sweep_at(clock, at_tables.events[-1]["starts_at"])
    fourth = at_tables.newest
    for name in "AB":
        fourth.post("entries/", {"name": name})
    sweep_at(clock, fourth.event["starts_at"])
    ok(fourth.result(fourth.all("rounds/")[0]["tables"][0], 2, 1))
    sweep()
    assert at_tables.open == ["04-29T19:00"]


def test_a_later_date_is_skipped_and_brought_back_even_once_passed_over(weekly, clock):
    assert weekly.skip("2031-03-11") == 204
    assert [each["skipped"] for each in weekly.all("dates/")[:3]] == [False, True, False]
    sweep_at(clock, TONIGHT)
    assert weekly.open == ["03-18T19:00"]
    weekly.skip("2031-03-11", skipped=False)
    assert weekly.open == ["03-11T19:00", "03-18T19:00"]
    sweep_at(clock, "2031-03-11T19:00")
    assert weekly.open == ["03-18T19:00"]
    assert [weekly.skip(day) for day in ("2031-03-11", "2031-03-19", "soon")] == [404, 404, 400]


def test_the_coming_event_is_skipped_and_comes_back_with_its_entries(api, clock):
    weekly = Repeating(api("org"), "AB")
    weekly.skip("2031-03-04")
    assert (weekly.event["status"], weekly.open) == ("cancelled", ["03-11T19:00"])
    weekly.skip("2031-03-04", skipped=False)
    sweep_at(clock, TONIGHT)
    assert (weekly.event["status"], weekly.open) == ("running", ["03-11T19:00"])


def test_a_deleted_date_is_not_made_again_and_deleting_all_ends_the_series(weekly, clock):
    sweep_at(clock, TONIGHT)
    weekly.caller.request("DELETE", weekly.newest.path)
    sweep()
    assert weekly.open == ["03-18T19:00"]
    for each in weekly.events:
        weekly.caller.request("DELETE", f"tournaments/{each['id']}/")
    sweep()
    assert (weekly.events, Series.objects.count()) == ([], 0)


def test_it_is_moved_made_monthly_and_stopped(weekly, clock):
    ok(weekly.change(starts_at="2031-03-06T20:00Z"))
    sweep_at(clock, "2031-03-06T20:00")
    assert weekly.open == ["03-13T20:00"]
    assert ok(weekly.change(repeat="monthly"))["repeat"] == "monthly"
    sweep_at(clock, "2031-03-13T20:00")
    assert weekly.open == ["04-13T20:00"]
    ok(weekly.change(repeat=None))
    assert (weekly.open, weekly.all("dates/")) == (["04-13T20:00"], [])
    sweep_at(clock, "2031-04-13T20:00")
    assert weekly.open == []


def test_what_cannot_repeat_is_refused_with_the_reason(api, weekly, monkeypatch):
    def refusal(**settings):
        body = {"name": "x", "ruleset": "classic", "repeat": "weekly", "starts_at": TONIGHT}
        return ok(api("org").post("tournaments/", body | settings), 400)["detail"]

    assert "needs a start time" in refusal(starts_at=None)
    assert "needs a start time" in ok(weekly.change(starts_at=None), 400)["detail"]
    assert "daily" in refusal(repeat="daily")
    assert "Europe/Paris" in refusal(time_zone="Mars")
    monkeypatch.setattr(rhythm, "SERIES_OF_A_PERSON", 1)
    assert "Stop another first" in refusal()
    assert weekly.open == ["03-04T19:00"]
    weekly.skip("2031-03-04")
    assert "on that day" in ok(weekly.newest.change(starts_at=TONIGHT), 400)["detail"]


def test_the_settings_of_one_in_the_hour_that_comes_twice_can_be_saved(api):
    weekly = Repeating(api("org"), starts_at="2031-10-26T00:30Z", time_zone="Europe/Paris")
    form = EventForm(User.objects.get(), None, Tournament.objects.get())
    typed = {field.name: field.value() for field in form if field.value() is not None}
    typed |= {"starts_at": "2031-10-26T02:30", "name": "Owls"}
    assert browser("org").post(f"/{weekly.path}desk/settings/", typed).status_code == 302
    event = weekly.event
    assert (event["name"], event["repeat"], weekly.open) == ("Owls", "weekly", ["10-26T00:30"])


@pytest.mark.parametrize("end", [ban, delete_account])
def test_it_ends_with_its_only_organiser_but_goes_on_in_a_club(api, clock, end):
    club = Clubhouse("org", "heir")
    Repeating(club.founder, name="Alone")
    Repeating(club.founder, name="In the club", club=club.id)
    end(User.objects.get(username="org"))
    sweep_at(clock, TONIGHT)
    coming = api().all("tournaments/?status=open")
    assert [(each["name"], each["owner"]) for each in coming] == [("In the club", "heir")]


def test_an_organiser_who_leaves_the_club_has_no_more_say_and_deleting_it_stops_it(api, clock):
    club = Clubhouse("org", "heir")
    weekly = Repeating(club.founder, club=club.id)
    club.remove("org")
    sweep_at(clock, TONIGHT)
    assert weekly.newest.event["owner"] == "heir"
    assert weekly.newest.skip("2031-03-18") == 403
    api("heir").request("DELETE", club.path)
    sweep_at(clock, "2031-03-11T19:00")
    assert (len(weekly.events), weekly.open) == (2, [])


def test_a_former_co_organiser_cannot_stop_it_or_find_its_private_events(api, clock):
    weekly, helper = Repeating(api("org"), private=True), api("helper")
    browser("org").post(f"/{weekly.path}desk/organisers/", {"username": "helper"})
    sweep_at(clock, TONIGHT)
    newest = weekly.newest
    assert newest.id in text_of(browser("helper").get(f"/{weekly.path}"))
    browser("org").post(f"/{newest.path}desk/organisers/", {"remove": helper.id})
    assert helper.request("PATCH", weekly.path, {"repeat": None}).status_code == 400
    assert helper.get(f"{weekly.path}dates/").status_code == 403
    for page in ("", "desk/", "desk/dates/", "desk/settings/"):
        assert newest.id not in text_of(browser("helper").get(f"/{weekly.path}{page}"))


def test_it_goes_from_a_closed_season_to_the_next(api, clock):
    spring = League(api("org"))
    weekly = Repeating(spring.organiser, club=spring.club, season=spring.id)
    sweep_at(clock, TONIGHT)
    spring.change(closed=True)
    sweep_at(clock, "2031-03-11T19:00")
    summer = League(spring.organiser, spring.club)
    sweep_at(clock, "2031-03-18T19:00")
    assert [each["season"] for each in weekly.events] == [spring.id, None, None, summer.id]


def test_a_classs_pupils_come_along_and_it_rests_while_the_class_is_archived(api, clock):
    club = a_class()
    weekly = Repeating(api("teacher"), club=club.id, usernames=["keen-otter"])
    classes.archive(club)
    sweep_at(clock, "2031-04-01T12:00")
    assert weekly.open == []
    classes.reopen(club)
    sweep()
    assert (weekly.open, list(weekly.newest.ids)) == (["04-01T19:00"], ["keen-otter"])
    assert api("stranger").get(weekly.newest.path).status_code == 404
