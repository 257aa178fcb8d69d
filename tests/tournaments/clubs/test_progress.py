"""Progress, against games whose every time and mistake the test has chosen."""

import csv
import io
import json
import zipfile
from collections import Counter
from datetime import date, timedelta
from itertools import combinations
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.learn.models import FinishedTutorial
from tests.support.cards import CLASSIC, face_up
from tests.support.classes import PUPILS, a_class
from tests.support.clients import text_of
from tests.support.inprocess import browser
from tournaments.clubs.models import Assignment, Study
from tournaments.clubs.progress.mistakes import Mistakes
from tournaments.clubs.progress.pace import ClassPace, GameKind, Pace, Times, Trend
from tournaments.clubs.tasks import study_pupils_games

OTTER, HERON = PUPILS
WEEK = 7 * 24 * 3600
PROPERTIES = ("color", "shape", "shading", "number")
KIND = GameKind("any", alone=True, name="Classic")


@pytest.fixture
def club(db, clock):
    return a_class()


@pytest.fixture
def play(api, clock):
    """Plays alone: a wrong claim for each of `missing`, then a set after each of `seconds`."""

    def play(name, seconds, missing=(), **rules):
        pupil = api(name)
        game = pupil.deal(rules=rules)
        for names in missing:
            cards = failing_in(names.split(), pupil.view(game)["table"])
            assert pupil.claim(game, cards)["outcome"] == "wrong"
        for wait in seconds:
            clock.shift(wait)
            pupil.take_sets(game)
        pupil.send(game, "resign")

    return play


def failing_in(names, table):
    def faults(cards):
        return [n for n, *values in zip(PROPERTIES, *cards, strict=True) if len(set(values)) == 2]

    return next(list(cards) for cards in combinations(face_up(table), 3) if faults(cards) == names)


def detail(api, club, name=OTTER):
    return api("teacher").get(f"clubs/{club.id}/members/{name}/progress/").json()


def pace_of(*weeks):
    """Each week is a list of seconds."""
    sums = (Times(len(w), 1000 * sum(w), sum((1000 * s) ** 2 for s in w)) for w in weeks)
    return Pace(KIND, {date(2031, 1, 6) + timedelta(weeks=n): t for n, t in enumerate(sums)})


def test_the_totals_are_those_of_the_games(api, club, play):
    play(OTTER, [4, 6, 14], missing=["number"])
    play(OTTER, [12], missing=["shading"])
    heron, otter = ({"username": name, "name": PUPILS[name]} for name in (HERON, OTTER))
    assert api("teacher").all(f"clubs/{club.id}/progress/") == [
        heron | {"games": 0, "sets": 0, "wrong": 0, "set_ms": None},
        otter | {"games": 2, "sets": 4, "wrong": 2, "set_ms": 9000},
    ]


def test_a_wrong_claim_counts_for_each_property_that_it_missed(api, club, play):
    play(OTTER, [5] * 4, missing=["shading"] * 4 + ["shading number", "number"])
    play(HERON, [5], missing=["number"])
    own = detail(api, club)
    assert own["missed"] == {"color": 0, "shape": 0, "shading": 5, "number": 2, "orientation": 0}
    assert own["advice"] == {"reason": "one_property", "task": "drill", "drill": "0010"}
    whole = api("teacher").get(f"clubs/{club.id}/progress/class/").json()
    assert (whole["missed"]["shading"], whole["missed"]["number"]) == (5, 3)
    page = text_of(browser(OTTER).get("/progress/"))
    assert 'href="/drills/0010/#start-now">Drill: Different only in shading' in page


def test_at_a_shared_table_each_has_their_own_times_and_mistakes(api, club, clock):
    otter, heron = api(OTTER), api(HERON)
    game = otter.deal(heron, rules={"target": 2})
    heron.claim(game, failing_in(["number"], heron.view(game)["table"]))
    for pupil, wait in ((otter, 20), (heron, 30), (otter, 10)):
        clock.shift(wait)
        pupil.take_sets(game)
    told = [detail(api, club, name) for name in PUPILS]
    assert [(each["set_ms"], each["missed"]["number"]) for each in told] == [(15000, 0), (30000, 1)]
    assert [each["paces"][0]["alone"] for each in told] == [False, False]


@pytest.mark.long
def test_a_pupil_who_halves_their_time_is_faster(api, club, play, clock):
    play(OTTER, [18, 22] * 5)
    [pace] = detail(api, club)["paces"]
    assert (pace["trend"], pace["earlier_ms"], pace["set_ms"]) == ("unknown", None, 20000)
    assert "too early to tell" in text_of(browser("teacher").get(f"/clubs/{club.id}/progress/"))
    clock.shift(WEEK)
    play(OTTER, [9, 11] * 5)
    [pace] = detail(api, club)["paces"]
    assert (pace["trend"], pace["earlier_ms"], pace["set_ms"]) == ("faster", 20000, 10000)
    assert pace["weeks"] == [
        {"monday": "2031-03-03", "sets": 10, "set_ms": 20000},
        {"monday": "2031-03-10", "sets": 10, "set_ms": 10000},
    ]
    for page in ("progress/", f"pupils/{OTTER}/progress/"):
        text = text_of(browser("teacher").get(f"/clubs/{club.id}/{page}"))
        assert "Faster: it was 20.0\N{NO-BREAK SPACE}s" in text
        assert "From 20 to 10" in text
    assert "You are getting faster!" in text_of(browser(OTTER).get("/progress/"))


def test_an_easier_game_is_not_taken_for_progress(api, club, play):
    play(OTTER, [20, 20])
    play(OTTER, [5], table=18)
    told = [(pace["name"], pace["set_ms"]) for pace in detail(api, club)["paces"]]
    assert told == [("Classic", 20000), ("Classic with house rules", 5000)]


def test_a_hinted_set_is_not_timed_and_a_long_absence_is_cut_short(api, club, clock):
    otter = api(OTTER)
    game = otter.deal(rules={"target": 3, "hints": True})
    for wait, hinted in ((1, True), (20, False), (600, False)):
        clock.shift(wait)
        if hinted:
            assert otter.send(game, "hint")["outcome"] == "ok"
        otter.take_sets(game)
    [pace] = detail(api, club)["paces"]
    assert (pace["sets"], pace["set_ms"]) == (2, (20_000 + 180_000) // 2)


def test_a_handicap_does_not_make_a_pupil_look_slower(api, club, clock):
    otter, heron = api(OTTER), api(HERON)
    game = otter.open(deck=CLASSIC, rules={"target": 2})
    heron.send(game, "join")
    assert otter.send(game, "handicap", seat=0, seconds=20)["outcome"] == "ok"
    otter.send(game, "start")
    for pupil in (heron, otter, otter):
        clock.shift(25)
        pupil.take_sets(game)
    told = [detail(api, club, name) for name in PUPILS]
    assert [(each["sets"], len(each["paces"])) for each in told] == [(2, 0), (1, 1)]


def test_old_mistakes_drop_out_by_each_pupils_own_latest_game(api, club, play, clock):
    for name in PUPILS:
        play(name, [5], missing=["number"])
    clock.shift(6 * WEEK)
    play(OTTER, [5], missing=["shading"])
    assert [detail(api, club, name)["missed"]["number"] for name in PUPILS] == [0, 1]
    assert api("teacher").get(f"clubs/{club.id}/progress/class/").json()["missed"]["number"] == 1


@pytest.mark.parametrize(
    ("weeks", "trend"),
    [
        ([[20] * 50], Trend.UNKNOWN),
        ([[40] * 9, [5] * 50], Trend.UNKNOWN),
        ([[20] * 10, [19] * 10], Trend.STEADY),
        ([[2, 58] * 5, [2, 38] * 5], Trend.STEADY),
        ([[20] * 5, [20] * 5, [15] * 10], Trend.FASTER),
        ([[15] * 10, [20] * 10], Trend.SLOWER),
    ],
)
def test_a_trend_needs_enough_sets_and_more_than_chance(weeks, trend):
    assert pace_of(*weeks).trend is trend


def test_a_pupil_who_does_not_change_is_seldom_given_a_trend():
    chance = Random(1)
    trends = Counter(
        pace_of(*([1 + int(chance.expovariate(1 / 20)) for _ in range(8)] for _ in range(4))).trend
        for _ in range(1000)
    )
    assert 0 < trends[Trend.FASTER] < 40
    assert 0 < trends[Trend.SLOWER] < 40


def test_the_class_goes_by_its_middle_pupil_and_skips_a_week_of_few():
    paces = [pace_of([3] * 90, [2] * 90), pace_of([20] * 3), pace_of([30] * 3), pace_of([99] * 2)]
    assert [week.set_ms for week in ClassPace(KIND, paces).weeks] == [20000]


@pytest.mark.parametrize(
    ("sets", "wrong", "missed", "reason", "activity"),
    [
        (3, 6, {"color": 6}, "too_little", "tutorial:"),
        (4, 6, {"color": 6, "shape": 4}, "one_property", "drill:1000"),
        (6, 6, {"color": 6, "shape": 5}, "mostly_wrong", "tutorial:"),
        (16, 4, {"color": 4}, "often_wrong", "drill:third-card"),
        (17, 4, {"color": 4}, "accurate", "drill:rush"),
        (90, 6, {"orientation": 6}, "accurate", "drill:rush"),
    ],
)
def test_what_to_practise_next(sets, wrong, missed, reason, activity):
    advice = Mistakes(sets, wrong, Counter(missed)).advice
    assert (advice.reason, advice.activity.key) == (reason, activity)


def test_with_no_games_the_pages_say_so(club):
    page = text_of(browser("teacher").get(f"/clubs/{club.id}/progress/"))
    assert "Nobody has finished a game yet" in page
    assert "Play a game, and then look here again!" in text_of(browser(OTTER).get("/progress/"))
    assert browser("teacher").get("/progress/").status_code == 404


def test_a_pupil_reads_only_their_own(api, club):
    otter, base = api(OTTER), f"clubs/{club.id}/"
    assert "name" not in otter.get(f"{base}members/{OTTER}/progress/").json()
    assert otter.get(f"{base}members/{OTTER}/progress/").json()["games"] == 0
    closed = (f"members/{HERON}/progress/", "progress/", "progress/class/", "progress/export/")
    assert {otter.get(base + path).status_code for path in closed} == {403}
    pages = ("progress/", "progress.csv", f"pupils/{HERON}/progress/", "practice/", "daily/puzzle/")
    assert {browser(OTTER).get(f"/{base}{path}").status_code for path in pages} == {403}
    assert 'href="/progress/"' in text_of(browser(OTTER).get("/"))


def test_a_profile_shows_a_classmate_no_speed_and_no_mistakes(api, club, play):
    play(OTTER, [5], missing=["number"])

    def told(name):
        return (
            "Accuracy" in text_of(browser(name).get(f"/users/{OTTER}/")),
            bool(api(name).get(f"users/{OTTER}/").json()["played"]),
            api(name).get(f"users/{OTTER}/blind-spots/").status_code,
        )

    assert told(OTTER) == told("teacher") == (True, True, 200)
    assert told(HERON) == (False, False, 403)


def test_the_spreadsheet_keeps_a_name_as_text(api, club, play):
    club.members.filter(user__username=OTTER).update(name='=HYPERLINK("x"), Zoë')
    play(OTTER, [4, 5], missing=["number"])
    file = browser("teacher").get(f"/clubs/{club.id}/progress.csv").getvalue()
    assert api("teacher").get(f"clubs/{club.id}/progress/export/").getvalue() == file
    rows = {row["username"]: row for row in csv.DictReader(io.StringIO(file.decode("utf-8-sig")))}
    columns = ("name", "games", "sets", "wrong", "missed_number", "seconds (Classic, alone)")
    assert [[rows[name][column] for column in columns] for name in PUPILS] == [
        ['\'=HYPERLINK("x"), Zoë', "1", "2", "1", "1", "4.5"],
        [PUPILS[HERON], "0", "0", "0", "0", ""],
    ]


def test_games_are_studied_by_the_task_and_not_by_their_last_move(club, play):
    play(OTTER, [5])
    play("stranger", [5])
    assert not Study.objects.exists()
    study_pupils_games()
    study_pupils_games()
    assert [each.result.user.username for each in Study.objects.all()] == [OTTER]


@pytest.mark.long
def test_queries_do_not_grow_with_pupils(api, clock, play):
    def queries(size):
        names = {f"pupil-{size}-{n}": f"Child {n}" for n in range(size)}
        club, teacher, counts = a_class(names), browser("teacher"), []
        api("teacher").post(f"clubs/{club.id}/practice/", {"task": "tutorial"})
        for name in names:
            play(name, [5], missing=["number"])
        pages = ("progress/", "progress.csv", "practice/")
        for path in (
            *(f"/clubs/{club.id}/{p}" for p in pages),
            f"/api/v1/clubs/{club.id}/progress/",
        ):
            with CaptureQueriesContext(connection) as made:
                assert b"Child 0" in teacher.get(path).getvalue()
            counts.append(len(made))
        return counts

    assert queries(1) == queries(5)


@pytest.mark.long
@pytest.mark.django_db(transaction=True)
def test_it_is_in_the_pupils_download_and_is_erased_with_them(api, club, play):
    teacher, base = api("teacher"), f"clubs/{club.id}/"
    teacher.post(f"{base}practice/", {"task": "tutorial"})
    for name in PUPILS:
        play(name, [7], missing=["number"])
        api(name).post("tutorials/classic/finish/")
    files = zipfile.ZipFile(io.BytesIO(browser(OTTER).get("/accounts/data/").getvalue()))
    [study], [practice], [tutorial] = (
        json.loads(files.read(f"{name}.json")) for name in ("progress", "practice", "tutorials")
    )
    assert (study["timed_ms"], study["number"]) == (7000, 1)
    assert (practice["task"], practice["done"], tutorial["ruleset"]) == (
        "tutorial",
        True,
        "classic",
    )

    def stored():
        study_pupils_games()
        return [model.objects.count() for model in (Study, FinishedTutorial, Assignment)]

    assert stored() == [2, 2, 1]
    assert teacher.request("DELETE", f"{base}members/{OTTER}/").status_code == 204
    assert stored() == [1, 1, 1]
    assert teacher.request("DELETE", base).status_code == 204
    assert stored() == [0, 0, 0]
