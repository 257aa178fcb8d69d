"""What counts in a season, and what its organisers can do to it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.classes import a_class
from tests.support.clients import text_of
from tests.support.events import Desk
from tests.support.inprocess import browser
from tests.support.seasons import League, correct, ok, play_one_table
from tournaments.clubs.models import Club, Season
from tournaments.clubs.seasons import fixtures
from tournaments.models import Tournament


def refusal(response):
    return response.status_code, response.json()["code"]


def test_whoever_withdraws_keeps_their_place_and_whoever_never_came_earns_nothing(league):
    desk = league.desk("ABCDE", table_size=2, rounds=2)
    desk.withdraw("E")
    desk.play(AB=(5, 1), CD=(3, None))
    desk.withdraw("A")
    desk.play(BC=(1, 2), byes={"D": 1})
    assert [row[1] for row in desk.standings()] == ["C", "D", "A", "B"]
    assert league.table == [(1, "C", 10), (2, "A", 5), (3, "B", 3)]


def test_somebody_who_was_only_given_a_bye_took_part(league):
    league.desk("ABC", table_size=2).play(AB=(5, 1), byes={"C": 0.5})
    assert league.table == [(1, "A", 10), (2, "C", 7), (3, "B", 5)]


def test_a_program_fills_no_place_even_in_events_from_before(league):
    hal, desk = league.member("hal"), league.desk("A")
    ok(desk.post("entries/", {"username": "hal"}), 201)
    play_one_table(desk, {"hal": 9, "A": 1})
    assert league.table == [(1, "hal", 10), (2, "A", 7)]
    ok(hal.post("me/automate/"))
    assert league.table == [(1, "A", 10)]
    standings = text_of(browser("hal").get(f"/tournaments/{desk.id}/"))
    assert standings.count('<span class="tag">program</span>') == 1


def test_only_a_finished_event_counts_even_if_it_was_stopped_early(league):
    cancelled, stopped = (league.desk("AB", rounds=3) for _ in range(2))
    for desk in (cancelled, stopped):
        desk.play(AB=(5, 1))
    league.night({"A": None, "B": None})
    assert league.table == []
    ok(cancelled.post("cancel/"))
    ok(stopped.post("finish/"))
    assert league.table == [(1, "A", 10), (2, "B", 7)]
    correct(stopped, {"A": 1, "B": 1})
    ok(league.change(closed=True))
    assert (league.table, league.champions) == ([(1, "A", 8.5), (1, "B", 8.5)], ["A", "B"])


def test_a_finished_event_is_put_in_and_taken_out(league):
    desk, send = league.night({"A": 2, "B": 1}, season=None), league.organiser.request
    place = f"{league.path}events/{desk.id}/"
    assert (league.table, send("PUT", place).status_code) == ([], 204)
    assert (desk.event["season"], len(league.table)) == (league.id, 2)
    assert desk.all("log/")[0]["after"] == "Spring"
    assert (send("DELETE", place).status_code, league.table) == (204, [])
    ok(send("PATCH", desk.path, {"season": league.id}))
    assert (send("DELETE", league.path).status_code, desk.event["season"]) == (204, None)
    assert len(desk.standings()) == 2


def test_an_event_joins_only_a_season_of_its_own_club(league, api):
    other, body = League(api("rival")), {"name": "Cup", "ruleset": "classic"}
    answers = [
        league.organiser.post("tournaments/", body | extra).json()["fields"]
        for extra in (
            {"season": league.id},
            {"club": league.club, "season": other.id},
            {"club": league.club, "season": "nothing"},
        )
    ]
    assert answers == [{"season": ["This event’s club has no such season."]}] * 3
    foreign = f"{league.path}events/{other.desk().id}/"
    assert league.organiser.request("PUT", foreign).status_code == 404


def test_an_events_helper_cannot_change_its_season(league):
    desk, helper = league.desk(), league.member("helper")
    Tournament.objects.get().organisers.add(helper.id)
    assert helper.request("PATCH", desk.path, {"season": None}).status_code == 400
    ok(helper.request("PATCH", desk.path, {"name": "Renamed", "season": league.id}))
    page = f"/{desk.path}desk/settings/"
    assert 'name="season"' in browser("org").get(page).text
    shown = browser("helper").get(page).text
    assert ('name="format"' in shown, 'name="season"' in shown) == (True, False)


def test_a_closed_season_keeps_its_scoring_and_events_until_it_is_reopened(league):
    played, coming = league.night({"A": 2, "B": 1}), league.desk()
    ok(league.change(closed=True))
    assert coming.event["season"] is None
    assert refusal(league.change(points=[1])) == (409, "season_closed")
    for method, desk in (("PUT", coming), ("DELETE", played)):
        answer = league.organiser.request(method, f"{league.path}events/{desk.id}/")
        assert (answer.status_code, "Reopen it" in answer.text) == (409, True)
    ok(league.change(name="Early spring"))
    ok(league.change(closed=False, points=[3]))
    assert (league.table, league.champions) == ([(1, "A", 3), (2, "B", 0)], [])


def test_the_next_event_carries_on_the_season_or_takes_the_current_one(league):
    league.night({"A": 2, "B": 1})
    later = League(league.organiser, league.club, name="Summer")
    assert fixtures.season_after(Tournament.objects.get()).id == league.id
    ok(league.change(closed=True))
    assert fixtures.season_after(Tournament.objects.get()).id == later.id


@pytest.mark.parametrize(
    "values",
    [
        *({"points": each} for each in ([], [0], [1, 5], [-1], [1.5], "10", [1] * 257, [10_001])),
        *({"best": each} for each in (0, 121)),
        *({"name": each} for each in ("", "x" * 81, "a\0b")),
    ],
)
def test_bad_settings_are_refused_by_name(league, values):
    assert ok(league.change(**values), 400)["fields"].keys() == values.keys()


def test_a_season_has_a_limit_of_events(league, monkeypatch):
    monkeypatch.setattr(fixtures, "EVENTS_IN_A_SEASON", 1)
    league.desk()
    place = f"{league.path}events/{league.desk(season=None).id}/"
    assert "limit of events is 1" in ok(league.organiser.request("PUT", place), 409)["detail"]


def test_the_table_gives_away_no_private_events_address(league, api, client):
    desk = league.night({"A": 2, "B": 1}, private=True)
    assert desk.id in league.organiser.get(f"{league.path}standings/").text
    assert api().all(f"{league.path}standings/")[0]["results"][0]["tournament"] is None
    for path in (league.path, f"{league.club_path}players/{league.player('A')}/"):
        page = text_of(client.get(f"/{path}"))
        assert ("Club night" in page, desk.id in page) == (True, False)


def test_a_members_only_clubs_seasons_are_for_members(league, api):
    desk, member = league.night({"A": 2, "B": 1}), league.member("ada")
    Club.objects.update(private=True)
    inside, outside = browser("ada"), browser("stranger")
    for path in ("", "projector/", "table.csv"):
        statuses = [each.get(f"/{league.path}{path}").status_code for each in (inside, outside)]
        assert statuses == [200, 404]
    for path in (f"{league.club_path}seasons/", league.path, f"{league.path}standings/"):
        statuses = [each.get(path).status_code for each in (member, api("stranger"), api())]
        assert statuses == [200, 404, 404]
    assert league.path in text_of(inside.get(f"/{desk.path}"))
    assert "Spring" not in text_of(outside.get(f"/{desk.path}"))
    assert [ok(each.get(desk.path))["season"] for each in (member, api())] == [league.id, None]


def test_events_of_one_day_are_numbered(league, client, clock):
    for days in (0, 0, 7):
        clock.shift(days * 24 * 3600)
        league.night({"A": 2, "B": 1})
    page = client.get(f"/{league.path}")
    assert [each.turn for each in page.context["page"].columns] == [1, 2, None]
    assert "(2)" in text_of(page).partition("</thead>")[0].partition("<thead>")[2]


def test_a_season_stays_on_the_clubs_page_when_another_is_started(league, client):
    league.night({"Ada King": 2, "B": 1})
    League(league.organiser, league.club, name="Juniors")
    page = text_of(client.get(f"/{league.club_path}"))
    assert [each in page for each in ("Juniors", "Spring", "Ada King")] == [True] * 3


def test_a_new_event_starts_in_the_season_whose_page_led_to_it(league):
    League(league.organiser, league.club, name="Juniors")
    organiser, new = browser("org"), f"/{league.club_path}tournaments/new/?season={league.id}"
    assert f'href="{new}"' in text_of(organiser.get(f"/{league.path}settings/"))
    assert f'value="{league.id}" selected' in text_of(organiser.get(new))


def test_a_class_has_seasons_whose_real_names_are_for_its_teachers(api):
    pupils = {f"pupil-{n}": f"Child Number{n}" for n in range(4)}
    league = League(api("teacher"), a_class(pupils).id)
    league.night({name: 9 - n for n, name in enumerate(pupils)}, usernames=list(pupils))
    teacher, pupil = browser("teacher"), browser("pupil-3")
    assert "Child Number3" in text_of(teacher.get(f"/{league.path}"))
    assert "Number" not in text_of(pupil.get(f"/{league.path}"))
    projected = text_of(teacher.get(f"/{league.path}projector/"))
    assert [each in projected for each in ("pupil-2", "pupil-3", "Number")] == [True, False, False]
    assert pupil.post(f"/{league.path}close/").status_code == 403


def test_a_season_is_run_from_its_pages(league):
    old, coming = league.night({"=Ada": 2, "Bo": 2, "Cy": 1}, season=None), league.desk(season=None)
    organiser, new = browser("org"), f"/{league.club_path}seasons/new/"
    form = organiser.get(new).context["form"]
    assert (form["points"].value(), form["events"].value()) == ("10, 7, 5, 3, 1", [coming.id])
    assert "whole numbers" in text_of(organiser.post(new, {"name": "Summer", "points": "3, x"}))
    home = organiser.post(new, {"name": "Summer", "points": "4 1,0", "events": [coming.id]}).url
    summer = Season.objects.get(name="Summer")
    assert coming.event["season"] == summer.id
    offered = organiser.get(f"/{league.club_path}tournaments/new/").context["form"]["season"]
    assert offered.value() == summer.id

    organiser.post(f"{home}events/", {"add": old.id})
    second = league.night({"Cy": 2, "Bo": 1}, season=summer.id, name="Second")
    organiser.post(f"{home}settings/", {"name": "Summer", "points": "4, 1", "best": 1})
    assert '<s class="muted">' in text_of(organiser.get(home))
    sheet = b"".join(organiser.get(f"{home}table.csv")).decode("utf-8-sig").splitlines()
    ids = {entry["name"]: entry["player_id"] for entry in old.all("entries/")}
    day = second.event["started_at"][:10]
    assert sheet == [
        "rank,name,username,player_id,points,events,dropped,"
        f"1. Club night ({day}),2. Second ({day})",
        f"1,Cy,,{ids['Cy']},4,2,1,0,4",
        f"2,'=Ada,,{ids['=Ada']},2.5,1,,2.5,",
        f"2,Bo,,{ids['Bo']},2.5,2,2,2.5,1",
    ]
    organiser.post(f"{home}close/")
    front = text_of(organiser.get(f"/{league.club_path}"))
    assert "<bdi>Cy</bdi>" in front.partition("Past champions")[2]
    organiser.post(f"{home}delete/")
    assert [each.name for each in Season.objects.all()] == ["Spring"]


def test_an_event_outside_a_club_is_offered_no_season(league):
    form = browser("org").get(f"/{Desk(league.organiser).path}desk/settings/").context["form"]
    assert ("name" in form.fields, "season" in form.fields) == (True, False)


@pytest.mark.long
def test_queries_do_not_grow_with_players_events_or_seasons(league):
    organiser = browser("org")

    def add_a_season_and_count(names):
        season = League(league.organiser, league.club)
        league.member(names[0])
        member = league.member(f"{names[0]}-junior")
        for each in (league, season):
            each.night({name: at for at, name in enumerate(["Zed", *names])}, usernames=names[:1])
        ok(season.change(closed=True))
        ok(member.post(f"{league.club_path}claims/", {"player_id": league.player(names[1])}), 201)
        club, zed = league.club_path, league.player("Zed")
        both = [league.path, f"{club}seasons/", f"{club}players/"]
        pages = [
            *both,
            club,
            f"{league.path}projector/",
            f"{league.path}table.csv",
            f"{league.path}settings/",
            f"{club}players/{zed}/",
        ]
        routes = [*both, f"{league.path}standings/", f"{club}claims/"]
        counts = []
        for address in [*(f"/{each}" for each in pages), *(f"/api/v1/{each}" for each in routes)]:
            with CaptureQueriesContext(connection) as queries:
                assert organiser.get(address).status_code == 200
            counts.append(len(queries))
        return counts

    assert add_a_season_and_count(["ann", "B"]) == add_a_season_and_count(["cat", "D", "E", "F"])
