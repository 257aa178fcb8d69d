from datetime import time

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.hosting import environment
from tests.support.clients import text_of
from tests.support.events import beat
from tests.support.seasons import ok
from tests.support.series import sweep, sweep_at

EVERY_DAY = set(range(7))


@pytest.fixture
def arenas(api, clock, settings):
    """At 20:00 in Paris, which is 19:00 in UTC until 30 March."""
    settings.ARENA, settings.TIME_ZONE = (EVERY_DAY, time(20)), "Europe/Paris"
    sweep()
    return lambda: sorted((e["starts_at"][5:16], e["status"]) for e in api().all("tournaments/"))


def enter(*players):
    [arena] = players[0].all("tournaments/?status=open")
    for player in players:
        ok(player.post(f"tournaments/{arena['id']}/entries/", {}), 201)
    return f"tournaments/{arena['id']}/"


def test_it_is_announced_runs_by_itself_and_keeps_its_results(
    arenas, api, client, clock, new_desk, wait
):
    ada, bob = api("ada"), api("bob")
    path = enter(ada, bob)
    assert path in text_of(client.get("/"))
    sweep_at(clock, "2031-03-04T19:00")
    later = new_desk(starts_at="2031-03-09T12:00Z")
    assert path in text_of(client.get("/"))
    later.caller.request("DELETE", later.path)

    game = ada.all(f"{path}rounds/")[0]["tables"][0]["game"]
    for each in ada, bob:
        each.send(game, "join")
    wait(5)
    beat(ada, bob, game)
    sweep_at(clock, "2031-03-04T19:45")
    sweep_at(clock, "2031-03-04T23:00")
    assert arenas() == [("03-04T19:00", "finished"), ("03-05T19:00", "open")]
    assert ada.all(f"{path}standings/")[0]["name"] == "ada"


def test_it_leaves_nothing_if_nobody_played(arenas, api, clock):
    for moment in "19:00", "19:45":
        sweep_at(clock, f"2031-03-04T{moment}")
    assert arenas() == [("03-05T19:00", "open")]
    enter(api("alone"))
    for moment in "19:00", "19:45":
        sweep_at(clock, f"2031-03-05T{moment}")
    assert arenas() == [("03-05T19:00", "finished"), ("03-06T19:00", "open")]
    sweep_at(clock, "2031-03-05T21:00")
    assert arenas() == [("03-06T19:00", "open")]


def test_it_follows_an_outage_a_clock_change_and_the_settings(arenas, api, clock, settings):
    sweep_at(clock, "2031-04-01T12:00")
    assert arenas() == [("04-01T18:00", "open")]
    settings.ARENA = ({4}, time(9, 30))
    sweep()
    settings.ARENA_MINUTES = 20
    sweep()
    assert arenas() == [("04-04T07:30", "open")]
    assert api().all("tournaments/")[0]["minutes"] == 20
    settings.ARENA = None
    sweep()
    assert arenas() == []


def test_the_setting_is_a_time_with_or_without_weekdays(monkeypatch):
    def read(value):
        monkeypatch.setenv("TERCET_ARENA", value)
        return environment.weekly_time("TERCET_ARENA")

    assert (read(""), read("off"), read("20:00")) == (None, None, (EVERY_DAY, time(20)))
    assert read("Tue, sun 9:30") == ({1, 6}, time(9, 30))
    for wrong in ("on", "24:00", "tuesday 20:00", "fri"):
        with pytest.raises(ImproperlyConfigured, match="TERCET_ARENA must be off, or look like"):
            read(wrong)
