import csv
import io
from datetime import timedelta

import icalendar
import pytest
from django.utils import timezone

from tests.support.inprocess import browser, everything_stored, moderate
from tournaments.tasks import advance_events


def code(response):
    return response.status_code, response.json().get("code")


@pytest.mark.long
def test_a_round_waits_for_every_result_and_the_last_ends_the_event(new_desk):
    desk = new_desk("ABCD")
    assert desk.start() == ["AC", "BD"]
    desk.result("AC", 5, 1)
    assert code(desk.post("rounds/")) == (409, "results_missing")
    desk.result("BD", 1, 5)
    first = desk.tables["AC"]
    assert desk.start() == ["AD", "BC"]
    desk.result(first, 1, 5)
    assert desk.standings()[:2] == [(1, "C", 1), (1, "D", 1)]
    assert desk.all("rounds/")[1]["tables"] == desk.round["tables"]
    for table in desk.tables:
        desk.result(table, 3, 3)
    assert (desk.event["status"], code(desk.post("rounds/"))) == ("finished", (409, "event_over"))
    correction = next(line for line in desk.all("log/") if "Corrected" in line["what"])
    assert (correction["who"], correction["before"], correction["after"]) == (
        "org",
        "A 5, C 1",
        "A 1, C 5",
    )
    desk.caller.request("PATCH", desk.path, {"rounds": 4})
    desk.play(AB=(1, 0), CD=(1, 0))
    desk.start()
    assert desk.round["rematches"] == 2


def test_a_knockout_has_play_offs_and_refuses_a_late_correction(new_desk):
    desk = new_desk("ABCDE", format="knockout")
    assert desk.start() == ["DE"]
    first = desk.tables["DE"]
    assert desk.result("DE", 4, 4).json()["finished"] is False
    assert code(desk.post("rounds/")) == (409, "results_missing")
    assert [desk.result("DE", 4, 4, winners=bad).status_code for bad in ("A", "DE")] == [400, 400]
    desk.result("DE", 4, 4, winners="E")
    assert desk.start() == ["AE", "BC"]
    assert code(desk.result(first, 9, 0)) == (409, "next_match_begun")
    desk.result("AE", 1, 2)
    desk.result("BC", 2, 1)
    assert desk.start() == ["EB"]
    desk.result("EB", 2, 1)
    assert [row[:2] for row in desk.standings()] == [
        (1, "E"),
        (2, "B"),
        (3, "A"),
        (3, "C"),
        (5, "D"),
    ]
    assert desk.event["status"] == "finished"


def test_if_nobody_comes_nobody_goes_on(new_desk):
    desk = new_desk("ABCD", format="knockout")
    desk.play(AD=(None, None), BC=(1, 0))
    assert (desk.event["status"], desk.standings()[0][:2]) == ("finished", (1, "B"))


def test_a_final_follows_the_swiss_and_decides_the_top_places(new_desk):
    desk = new_desk("ABCD", rounds=1, final=2)
    desk.play(AC=(1, 9), BD=(5, 1))
    assert desk.start() == ["CB"]
    desk.result("CB", 1, 2)
    assert [row[:2] for row in desk.standings()] == [(1, "B"), (2, "C"), (3, "A"), (3, "D")]


def test_a_round_without_results_can_be_redone(new_desk):
    desk = new_desk("ABCD")
    desk.start(D=0.5)
    assert desk.caller.request("DELETE", f"{desk.path}rounds/1/").status_code == 204
    assert (desk.event["status"], desk.start("BC")) == ("open", ["BC"])
    assert [bye["points"] for bye in desk.round["byes"]] == [1, 0.5]
    desk.result("BC", 1, 0)
    assert code(desk.caller.request("DELETE", f"{desk.path}rounds/1/")) == (409, "has_results")


@pytest.mark.long
def test_absent_twice_running_is_withdrawn_and_may_return(new_desk):
    desk = new_desk("ABCD", rounds=5)
    desk.play(AB=(1, None), CD=(None, 1))
    desk.play(AC=(1, 0), BD=(None, 1))
    assert (desk.statuses["B"], desk.statuses["C"]) == ("withdrawn", "entered")
    desk.post(f"entries/{desk.ids['B']}/return/")
    desk.play(AD=(1, 0), BC=(None, 1))
    assert desk.statuses["B"] == "entered"


@pytest.mark.parametrize("kind", ["swiss", "round_robin", "knockout"])
@pytest.mark.long
def test_too_few_entries_and_everybody_withdrawing(new_desk, kind):
    for names in ("", "A"):
        assert code(new_desk(names, format=kind).post("rounds/")) == (409, "too_few")
    two = new_desk("AB", format=kind)
    two.play(AB=(None, None))
    assert two.event["status"] == "finished"
    four = new_desk("ABCD", format=kind)
    four.play(AD=(1, 0), BC=(1, 0))
    for name in "ABCD":
        four.withdraw(name)
    assert (four.event["status"], len(four.standings())) == ("finished", 4)


@pytest.mark.long
def test_celery_opens_check_in_and_starts_on_time_with_those_who_came(new_desk, api, clock):
    start = (timezone.now() + timedelta(hours=1)).isoformat()
    desk, empty = (new_desk(starts_at=start, check_in_minutes=10, max_entries=2) for _ in range(2))
    a, b, c, d = players = [api(name) for name in "ABCD"]
    desk.seat(*players, a)
    assert list(desk.statuses.values()) == ["entered", "entered", "waiting", "waiting"]
    a.post(f"{desk.path}entries/{desk.ids['A']}/withdraw/")
    assert desk.statuses["C"] == "entered"

    def check_in(player):
        return player.post(f"{desk.path}entries/{desk.ids[player.name]}/check-in/").status_code

    assert check_in(b) == 409
    clock.shift(50 * 60)
    advance_events()
    assert (check_in(b), check_in(d), desk.event["status"]) == (200, 200, "open")
    clock.shift(10 * 60)
    advance_events()
    advance_events()
    [only] = desk.all("rounds/")
    assert only["tables"][0]["entries"] == [desk.ids["B"], desk.ids["D"]]
    assert (desk.statuses[c.name], empty.event["status"]) == ("withdrawn", "cancelled")


@pytest.mark.parametrize(
    "settings",
    [
        {"format": "ladder"},
        {"venue": "table", "format": "arena"},
        {"table_size": 7},
        {"table_size": 3, "format": "round_robin"},
        {"ruleset": "solitaire"},
        {"ruleset": "consetration", "format": "time_trial"},
        {"ruleset": "nothing"},
        {"rated": True, "ruleset": "sprint"},
        {"final": 3},
        {"rounds": 0},
        {"starts_at": "2001-01-01T10:00Z"},
        {"time_zone": "Mars/Olympus"},
        {"name": "a\u202eb"},
        {"colour": "red"},
    ],
)
def test_settings_that_cannot_work_are_named(api, settings):
    body = {"name": "x", "format": "swiss", "ruleset": "classic"} | settings
    assert list(api("org").post("tournaments/", body).json()["fields"]) == list(settings)[:1]


@pytest.mark.long
def test_bad_pairings_and_results_change_nothing(new_desk):
    desk, other = new_desk("ABCD"), new_desk("XY")
    a, b, c, _ = desk.ids.values()
    for tables in ([[a, a]], [[a]], [[a, b, c]], [[a, b], [b, c]], [[a, other.ids["X"]]]):
        assert desk.post("rounds/", {"tables": [{"entries": t} for t in tables]}).status_code == 400
    assert desk.event["status"] == "open"
    desk.start("AB")
    other.start()
    path = f"{desk.path}tables/{desk.tables['AB']['id']}/result/"
    for scores in ({a: 1}, {a: 1, b: 1, c: 1}, {a: 1, b: "x"}, {a: 1, b: 10**30}, {"x": 1}):
        assert desk.caller.request("PUT", path, {"scores": scores}).status_code == 400
    assert desk.result(other.tables["XY"], 1, 0).status_code == 404
    assert desk.all("rounds/")[0]["tables"][0]["result"] is None


@pytest.mark.long
def test_only_organisers_use_the_desk_and_co_organisers_are_such(new_desk):
    desk, stranger, owner = new_desk("AB"), browser("stranger"), browser("org")
    home = f"/{desk.path}desk/"
    for page in ("", "settings/", "roster/", "links/", "log/", "rounds/by-hand/"):
        assert (stranger.get(home + page).status_code, owner.get(home + page).status_code) == (
            403,
            200,
        )
    entry = desk.ids["A"]
    for button in (
        "rounds/",
        "rounds/1/take-back/",
        "tables/1/",
        "entries/",
        "entries/all/",
        f"entries/{entry}/",
        "organisers/",
        "delete/",
        "cancel/",
    ):
        assert stranger.post(home + button).status_code == 403
    assert stranger.post(f"/{desk.path}entries/{entry}/withdraw/").status_code == 403
    owner.post(f"{home}organisers/", {"username": "STRANGER"})
    stranger.post(f"{home}entries/{desk.ids['B']}/", {"name": "Bea", "seed": 1})
    stranger.post(f"{home}delete/")
    assert desk.start() == ["BeaA"]


def test_a_roster_makes_an_event_private_unless_the_organiser_chose(new_desk, api):
    plain, chosen = new_desk(), new_desk(private=False)
    for desk in (plain, chosen):
        assert desk.post("roster/", b"name\nAda\nada\n").json() == {
            "added": ["Ada"],
            "errors": [{"row": 3, "detail": "ada is a duplicate of row 2."}],
            "notes": [],
        }
    assert [event["id"] for event in api().all("tournaments/")] == [chosen.id]
    assert [entry["link"] for entry in api("bob").all(f"{plain.path}entries/")] == [None]


def test_names_stay_text_in_spreadsheets(new_desk, client):
    names = ["=1+1", "+44", "-5", "@A1"]
    desk = new_desk(names)
    desk.start()
    for file in ("standings.csv", "results.csv"):
        text = b"".join(client.get(f"/{desk.path}{file}").streaming_content).decode("utf-8-sig")
        assert {row["name"] for row in csv.DictReader(io.StringIO(text))} == {
            f"'{n}" for n in names
        }
    assert new_desk().post("roster/", text.encode()).json()["added"] == ["=1+1", "-5", "+44", "@A1"]


def test_the_start_is_typed_in_its_zone_and_goes_into_a_calendar(db, clock):
    organiser = browser("org")
    form = {"name": "Spring; open", "format": "knockout", "ruleset": "classic", "game_minutes": 10}
    form |= {"check_in_minutes": 0, "time_zone": "America/New_York"}
    skipped = organiser.post("/tournaments/new/", form | {"starts_at": "2031-03-09T02:30"})
    assert "starts_at" in skipped.context["form"].errors
    event = organiser.post("/tournaments/new/", form | {"starts_at": "2031-03-09T19:00"}).url[:-5]
    [entry] = icalendar.Calendar.from_ical(organiser.get(f"{event}event.ics").content).events
    assert (entry["summary"], entry.start.isoformat()) == (
        "Spring; open",
        "2031-03-09T23:00:00+00:00",
    )
    assert 'value="2031-03-09T19:00"' in organiser.get(f"{event}desk/settings/").text


@pytest.mark.long
def test_a_placing_is_on_the_profile_and_a_deleted_account_leaves_no_name(new_desk, api, client):
    desk, zelda = new_desk("A"), api("Zelda")
    desk.seat(zelda)
    browser("org").post(f"/{desk.path}desk/organisers/", {"username": "Zelda"})
    desk.result(desk.start()[0], 1, 5)
    assert "1st" in client.get("/users/Zelda/").text
    moderate("delete_accounts", zelda.id, model="accounts/user")
    assert "zelda" not in everything_stored().lower()
    assert desk.standings()[0] == (1, "Deleted player", 1)


def test_check_in_that_was_never_open_withdraws_nobody(new_desk, clock):
    start = (timezone.now() + timedelta(hours=1)).isoformat()
    desk = new_desk("AB", starts_at=start, check_in_minutes=10)
    clock.shift(3601)
    advance_events()
    advance_events()
    assert desk.event["status"] == "running"


def test_only_an_organiser_brings_back_somebody_whom_one_withdrew(new_desk, api):
    desk, ada = new_desk(), api("ada")
    desk.seat(ada)
    desk.withdraw("ada")
    assert code(ada.post(f"{desk.path}entries/", {})) == (403, "removed")


@pytest.mark.long
def test_correcting_an_absence_undoes_the_withdrawal_for_it(new_desk):
    desk = new_desk("ABC", rounds=3)
    desk.play(AB=(1, None))
    desk.play(CB=(1, None))
    desk.result("CB", 1, 2)
    assert desk.statuses["B"] == "entered"


def test_a_host_whose_links_are_local_is_told_how_to_get_others(new_desk):
    desk, organiser = new_desk("A"), browser("org")
    for page in ("desk/", "desk/links/"):
        for host, is_told in (("localhost", True), ("192.168.1.7", False)):
            response = organiser.get(f"/{desk.path}{page}", headers={"Host": host})
            assert (response.status_code, "Under WSL or Docker" in response.text) == (200, is_told)


def test_a_round_at_real_tables_says_when_it_has_run_out(new_desk, clock):
    desk = new_desk("AB", game_minutes=1)
    desk.start()
    assert "is on, for up to" in browser("org").get(f"/{desk.path}desk/").text
    clock.shift(61)
    page = browser("org").get(f"/{desk.path}desk/").text
    assert ("has run out of time" in page, "for up to" in page) == (True, False)


def test_the_field_for_one_name_refuses_a_list(new_desk):
    desk, organiser = new_desk(""), browser("org")
    for listed in ("Ada\nBob", "Ada\tBob", "Ada; Bob", "Ada, Bob, Cy"):
        told = organiser.post(f"/{desk.path}desk/entries/", {"name": listed}, follow=True)
        assert "This looks like several names." in told.text
    organiser.post(f"/{desk.path}desk/entries/", {"name": "King, Ada"})
    assert list(desk.ids) == ["King, Ada"]
