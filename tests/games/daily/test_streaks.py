import random
from datetime import UTC, datetime, timedelta
from importlib import import_module
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps

from accounts.models import User
from games.daily.models import Attempt
from games.daily.streaks import Play, Streak
from tests.games.daily.test_attempts import begin, finish, solve, streak
from tests.support.clients import Caller, text_of
from tests.support.inprocess import DjangoHttp, browser

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

LOS_ANGELES, EAST, WEST = "America/Los_Angeles", "Pacific/Kiritimati", "Etc/GMT+12"
ZONES = [LOS_ANGELES, EAST, WEST, "UTC", "Asia/Kathmandu", "America/Havana", "Australia/Lord_Howe"]
A_DAY = timedelta(days=1)


def choose(player, zone):
    assert player.request("PATCH", "me/preferences/", {"time_zone": zone}).status_code == 200


def play_at(player, clock, *moments, path="puzzle"):
    """At these times in Los Angeles, where the site's day turns at 16:00."""
    for moment in moments:
        clock.move_to(f"2031-03-{moment} -0800")
        solve(player, clock, path=path)


def in_a_row(dates, today):
    """The present and the longest run of these dates."""

    def back_from(day):
        return 1 + back_from(day - A_DAY) if day in dates else 0

    return back_from(today) or back_from(today - A_DAY), max(map(back_from, dates))


def random_moments(chance):
    # The clocks change in these weeks, in both hemispheres.
    start = datetime(2031, chance.choice([3, 10]), chance.randint(1, 28), tzinfo=UTC)
    moments = [start + chance.random() * A_DAY]
    for _ in range(chance.randint(1, 14)):
        moments.append(moments[-1] + timedelta(minutes=15 * chance.randint(1, 4 * 42)))
    return moments


def streak_after(moments, zones, site):
    plays = zip(moments, zones, strict=False)
    return Streak.after(Play(at, at.astimezone(site).date(), zone, True) for at, zone in plays)


@pytest.mark.parametrize("site_zone", ["UTC", "America/New_York", EAST])
def test_a_streak_is_the_longer_of_those_in_the_two_calendars(clock, settings, site_zone):
    settings.TIME_ZONE, chance, site = site_zone, random.Random(1), ZoneInfo(site_zone)
    saved = 0
    for _ in range(300):
        (*moments, now), zone = random_moments(chance), chance.choice(ZONES)
        clock.move_to(now.timestamp())
        by_site, by_own = (
            in_a_row({at.astimezone(each).date() for at in moments}, now.astimezone(each).date())
            for each in (site, ZoneInfo(zone))
        )
        found = streak_after(moments, [zone] * len(moments), site)
        assert (found.current, found.longest) == tuple(map(max, by_site, by_own)), (zone, moments)
        unknown = streak_after(moments, [""] * len(moments), site)
        assert (unknown.current, unknown.longest) == by_site
        saved += found.current > unknown.current
        if length := found.current:
            for seconds, holds in ((-1, True), (0, False)):
                clock.move_to(found.ends_at.timestamp() + seconds)
                later = streak_after(moments, [zone] * len(moments), site)
                assert (later.current == length) == holds
    assert saved > 20


def test_no_changes_of_zone_shorten_the_sites_streak_or_span_two_missed_days(clock):
    chance = random.Random(2)
    for _ in range(500):
        moments = random_moments(chance)
        gap = chance.randrange(1, len(moments))
        moments[gap:] = [at + timedelta(hours=49) for at in moments[gap:]]
        zones = chance.choices(ZONES, k=len(moments))
        clock.move_to(moments[-1].timestamp())
        found = streak_after(moments, zones, UTC)
        current, longest = in_a_row({at.date() for at in moments}, moments[-1].date())
        assert current <= found.current <= len(moments) - gap
        assert found.current <= (moments[-1] - moments[gap]).days + 4
        assert longest <= found.longest
        so_far = [streak_after(moments[:n], zones, UTC).longest for n in range(len(moments) + 1)]
        assert all(0 <= after - before <= 1 for before, after in pairwise(so_far))


def test_one_play_on_each_own_day_keeps_it_everywhere_that_it_is_shown(api, clock):
    choose(ada := api("ada"), LOS_ANGELES)
    play_at(ada, clock, "04 09:00", "05 20:00")
    page = browser("ada")
    assert (streak(ada), api().get("users/ada/").json()["streak"]["current"]) == ((2, 2), 2)
    today = ada.get("daily/").json()
    assert today["streak_ends_at"] == "2031-03-07T08:00:00.000Z"
    assert "2 days in a row" in today["results"][0]["share"]
    for path in ("/", "/daily/"):
        assert "2 days in a row." in text_of(page.get(path))
    assert "streak 2, longest 2" in text_of(page.get("/users/ada/"))
    assert ada.get("daily/calendar/2031-03/").json() == {
        "played": ["2031-03-04", "2031-03-06"],
        "bridged": ["2031-03-05"],
    }


def test_a_change_of_zone_neither_shortens_it_nor_mends_a_gap(api, clock):
    ada, bob = api("ada"), api("bob")
    for player, zone in ((ada, LOS_ANGELES), (bob, "Europe/Paris")):
        choose(player, zone)
    for moment in ("04 09:00", "05 20:00"):
        for player in (ada, bob):
            play_at(player, clock, moment)
    for zone in (LOS_ANGELES, EAST, WEST, ""):
        for player in (ada, bob):
            choose(player, zone)
        assert (streak(ada), streak(bob)) == ((2, 2), (1, 1))


def test_two_own_days_in_one_of_the_sites_are_told_to_play_another(api, clock):
    choose(ada := api("ada"), LOS_ANGELES)
    play_at(ada, clock, "04 20:00")
    page = browser("ada")
    assert "Keep your streak" not in text_of(page.get("/"))
    clock.move_to("2031-03-05 09:00 -0800")
    assert "any other challenge keeps it going" in text_of(page.get("/daily/"))
    home = text_of(page.get("/"))
    assert ("Keep your streak" in home, "/puzzle-basic/start/" in home) == (True, True)
    solve(ada, clock, path="puzzle-basic")
    play_at(ada, clock, "06 20:00")
    assert streak(ada) == (3, 3)


def test_an_attempt_across_the_players_midnight_counts_for_the_day_that_it_began(api, clock):
    choose(ada := api("ada"), LOS_ANGELES)
    play_at(ada, clock, "04 09:00")
    clock.move_to("2031-03-05 23:59 -0800")
    view = begin(ada)
    clock.shift(120)
    assert streak(ada) == (1, 1)
    assert "Finish the challenge that you have begun" in text_of(browser("ada").get("/daily/"))
    finish(ada, view)
    assert streak(ada) == (2, 2)


def test_a_guests_zone_is_their_devices_and_an_unknown_one_stops_nothing(client, clock):
    guest = Caller(DjangoHttp(client))
    for moment, day, zone in (("04 09:00", 4, LOS_ANGELES), ("05 20:00", 6, "../Mars\0")):
        clock.move_to(f"2031-03-{moment} -0800")
        client.post(f"/daily/puzzle/2031-03-0{day}/start/", {"time_zone": zone})
        clock.shift(3)
        guest.send(begin(guest)["id"], "back")
        solve(guest, clock)
    assert streak(guest) == (2, 2)
    assert set(Attempt.objects.values_list("time_zone", flat=True)) == {LOS_ANGELES}


@pytest.mark.parametrize("chosen", ["before the upgrade", "after it"])
def test_attempts_from_before_zones_were_kept_take_the_first_that_is_known(api, clock, chosen):
    play_at(ada := api("ada"), clock, "04 09:00", "05 20:00")
    assert streak(ada) == (1, 1)
    if chosen == "after it":
        choose(ada, LOS_ANGELES)
    else:
        User.objects.update(preferences={"time_zone": LOS_ANGELES})
        migration = import_module("games.daily.migrations.0004_zones_from_preferences")
        migration.take_chosen_zones(apps, None)
    choose(ada, EAST)
    assert streak(ada) == (2, 2)
