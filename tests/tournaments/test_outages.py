"""Events when the server was away, or its clock was set back."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.events import beat, games
from tests.support.inprocess import browser

pytestmark = pytest.mark.django_db(transaction=True)

HOUR = 3600


def in_an_hour():
    return (timezone.now() + timedelta(hours=1)).isoformat()


def state(desk):
    return desk.event["status"], desk.event["paused"], len(desk.all("rounds/"))


@pytest.mark.parametrize("kind", ["swiss", "arena", "time_trial"])
def test_a_badly_missed_start_waits_for_the_organiser(online, wait, kind):
    desk, *_ = online("AB", format=kind, starts_at=in_an_hour())
    wait(11 * HOUR)
    wait(60)
    assert state(desk) == ("open", True, 0)
    assert "the server was not running" in desk.all("log/")[0]["what"]
    desk.post("resume/")
    wait(1)
    assert state(desk)[:2] == ("running", False)


def test_the_desk_of_a_missed_event_says_what_to_do_and_promises_no_check_in(online, wait):
    desk, *_ = online("AB", starts_at=in_an_hour(), check_in_minutes=10)
    wait(11 * HOUR)
    page = browser("org").get(f"/{desk.path}desk/").text
    assert ("Its start time has passed." in page, "Check-in opens" in page) == (True, False)


def test_an_event_that_was_missed_starts_by_itself_at_a_new_time(online, wait):
    desk, *_ = online("AB", starts_at=in_an_hour())
    wait(11 * HOUR)
    assert state(desk) == ("open", True, 0)
    desk.ok(desk.caller.request("PATCH", desk.path, {"starts_at": in_an_hour()}))
    wait(HOUR + 1)
    assert state(desk) == ("running", False, 1)


def test_an_entry_that_comes_before_celery_does_not_hide_the_missed_start(online, wait, clock, api):
    desk, *_ = online("AB", starts_at=in_an_hour())
    clock.shift(11 * HOUR)
    desk.seat(api("C"))
    wait(1)
    assert state(desk) == ("open", True, 0)


def test_a_start_that_is_a_little_late_goes_ahead(online, wait):
    desk, *_ = online("AB", starts_at=in_an_hour(), check_in_minutes=30)
    wait(HOUR + 300)
    assert state(desk) == ("running", False, 1)


@pytest.mark.parametrize("looks", [(HOUR / 2, HOUR / 2 + 300), (HOUR - 20, 20)])
def test_nobody_is_withdrawn_for_a_check_in_that_an_outage_cut_short(online, wait, looks):
    desk, *_ = online("AB", starts_at=in_an_hour(), check_in_minutes=30)
    for seconds in looks:
        wait(seconds)
    assert (state(desk), set(desk.statuses.values())) == (("open", True, 0), {"entered"})


def test_a_badly_missed_round_waits_but_a_long_pause_is_no_outage(online, wait):
    desk, a, b = online("AB", rounds=2)
    desk.start()
    wait(5)
    beat(a, b, games(desk)[0])
    wait(1)
    wait(10 * HOUR)
    assert state(desk) == ("running", True, 1)
    wait(HOUR)
    desk.post("resume/")
    wait(1)
    assert state(desk) == ("running", False, 2)


def test_after_an_outage_in_a_round_nothing_more_is_dealt_and_nobody_is_withdrawn(online, wait):
    desk, *_ = online("AB", rounds=4, pause_seconds=0)
    desk.start()
    for seconds in (5, 60, 5):
        wait(seconds)
    assert state(desk) == ("running", False, 2)
    wait(10 * HOUR)
    wait(60)
    assert (state(desk), set(desk.statuses.values())) == (("running", True, 2), {"entered"})


def test_after_an_outage_a_play_off_waits_for_the_organiser(online, wait):
    desk, *players = online("AB", format="knockout")
    desk.start()
    [game] = games(desk)
    for player in players:
        player.send(game, "join")
    wait(5)
    wait(10 * HOUR)
    assert (state(desk), games(desk)) == (("running", True, 1), [game])
    desk.post("resume/")
    assert games(desk) != [game]


def test_an_arena_game_that_ran_out_during_an_outage_counts_whoever_looks_first(
    online, wait, clock
):
    desk, a, b = online("AB", format="arena", minutes=20)
    desk.post("rounds/")
    [game] = games(desk)
    wait(5)
    b.send(game, "join")
    a.take_sets(game)
    clock.shift(HOUR)
    desk.caller.request("PATCH", desk.path, {"name": "Before the sweeper"})
    wait(2)
    assert (desk.event["status"], desk.standings()) == ("finished", [(1, "A", 1), (2, "B", 0)])


@pytest.mark.parametrize("settings", [{"rounds": 2}, {"format": "arena"}], ids=str)
@pytest.mark.long
def test_the_next_games_follow_after_the_clock_is_set_back(online, wait, settings):
    desk, a, b = online("AB", **settings)
    desk.post("rounds/")
    wait(5)
    beat(a, b, games(desk)[0])
    wait(1)
    wait(-HOUR)
    wait(15)
    assert len(desk.all("rounds/")) == 2
