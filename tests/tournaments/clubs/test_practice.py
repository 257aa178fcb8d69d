"""Practice that a teacher sets, and the class's own ranking for the daily."""

import pytest

from accounts.models import Scope
from games.daily.tasks import keep_the_calendar
from games.learn.exercises import Rush
from tests.support.cards import first_set, sets_in
from tests.support.classes import PUPILS, a_class
from tests.support.clients import text_of
from tests.support.inprocess import browser
from tournaments.clubs.practice.assignments import MOST_IN_A_CLASS

OTTER, HERON = PUPILS
DAY = 24 * 3600


@pytest.fixture
def club(db, clock):
    return a_class()


@pytest.fixture
def assign(api, club):
    return lambda **body: api("teacher").post(f"clubs/{club.id}/practice/", body)


@pytest.fixture
def done(api, club):
    """Who has done each task, the newest first."""
    return lambda by="teacher": [each["done"] for each in api(by).all(f"clubs/{club.id}/practice/")]


def solve_the_daily(player, clock, seconds=200, *, hint=False):
    game = player.post("daily/puzzle/attempt/").json()["id"]
    clock.shift(seconds)
    if hint:
        player.send(game, "hint")
    for cards in sets_in(player.view(game)["table"]):
        player.claim(game, cards)
    return game


def test_the_tutorial_counts_if_finished_after_it_was_set(api, assign, done, clock):
    assert api(OTTER).post("tutorials/classic/finish/").status_code == 204
    clock.shift(60)
    assert assign(task="tutorial").status_code == 201
    assert done() == [[]]
    assert api(OTTER).post("tutorials/nothing/finish/").status_code == 404
    api(OTTER).post("tutorials/classic/finish/")
    assert (done(), done(OTTER), done(HERON)) == ([[OTTER]], [[OTTER]], [[]])


def test_a_drill_counts_when_it_is_over_with_a_set_found(api, assign, done, clock):
    assign(task="drill", drill="rush")
    assign(task="drill", drill="third-card")
    otter = api(OTTER)
    table = otter.post("drills/rush/start/").json()["table"]
    otter.post("drills/rush/claim/", {"cards": first_set(table)})
    api(HERON).post("drills/rush/start/")
    assert done() == [[], []]
    clock.shift(Rush.time_limit_ms / 1000)
    assert done() == [[], [OTTER]]


def test_the_daily_counts_from_its_own_day_on(api, assign, done, clock):
    solve_the_daily(api(HERON), clock)
    clock.shift(DAY)
    solve_the_daily(api(OTTER), clock)
    clock.shift(60)
    assign(task="daily")
    api(HERON).post("daily/puzzle/attempt/")
    assert done() == [[OTTER]]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"task": "sums"}, "task"),
        ({"task": "drill"}, "no such drill"),
        ({"task": "drill", "drill": "0000"}, "no such drill"),
        ({"task": "daily", "drill": "rush"}, "Only a drill"),
        ({"task": "daily", "due": "2031-03-03"}, "has passed"),
        ({"task": "daily", "due": "soon"}, "due"),
    ],
)
def test_bad_practice_is_refused_with_its_cause(assign, done, body, cause):
    answer = assign(**body)
    assert (answer.status_code, cause in answer.json()["detail"], done()) == (400, True, [])


def test_a_double_click_sets_it_once_and_a_class_has_a_limit(api, club, assign, done):
    first, again = assign(task="daily").json(), assign(task="daily", due="2031-03-09").json()
    assert (again["id"], again["due"], done()) == (first["id"], "2031-03-09", [[]])
    for _ in range(MOST_IN_A_CLASS - 1):
        club.assignments.create(task="daily")
    assert assign(task="tutorial").json()["code"] == "too_much_practice"
    api("teacher").request("DELETE", f"clubs/{club.id}/practice/{first['id']}/")
    assert assign(task="tutorial").status_code == 201


def test_only_its_teachers_change_an_open_classs_practice(api, club, assign, done):
    path = f"practice/{assign(task='daily').json()['id']}/"
    other = a_class({}, "colleague")
    assert api("colleague").request("DELETE", f"clubs/{other.id}/{path}").status_code == 404
    assert api(OTTER).request("DELETE", f"clubs/{club.id}/{path}").status_code == 403
    assert api(OTTER).post(f"clubs/{club.id}/practice/", {"task": "daily"}).status_code == 403
    assert api("teacher", [Scope.READ]).get(f"clubs/{club.id}/practice/").status_code == 200
    browser("teacher").post(f"/clubs/{club.id}/archive/")
    assert (assign(task="tutorial").json()["code"], done()) == ("archived", [[]])


def test_a_teacher_sets_it_on_the_page_and_the_pupil_sees_it_at_home(api, club, clock):
    teacher, page = browser("teacher"), f"/clubs/{club.id}/practice/"
    refused = teacher.post(page, {"activity": "drill:rush", "due": "2030-01-01"})
    assert "That day has passed" in text_of(refused)
    teacher.post(page, {"activity": "drill:rush", "due": "2031-03-07"})
    teacher.post(page, {"activity": "tutorial:"})
    api(OTTER).post("tutorials/classic/finish/")
    assert "Done by 1 of 2" in text_of(teacher.get(page))
    home = text_of(browser(OTTER).get("/"))
    assert home.index("/drills/rush/#start-now") < home.index("Friday 7 March") < home.index("✓")
    clock.shift(8 * DAY)
    assert "Learn to spot a set" not in text_of(browser(OTTER).get("/"))
    assert "Learn to spot a set" in text_of(browser(HERON).get("/"))
    teacher.post(f"{page}{club.assignments.get(task='drill').pk}/take-back/")
    assert "From your teacher" not in text_of(browser(OTTER).get("/"))


def test_whoever_gave_up_one_daily_is_offered_the_next(api, assign):
    assign(task="daily")
    start, otter = "/daily/puzzle/start/", api(OTTER)
    assert start in text_of(browser(OTTER).get("/"))
    otter.send(otter.post("daily/puzzle/attempt/").json()["id"], "resign")
    home = text_of(browser(OTTER).get("/"))
    assert (start in home, "/daily/puzzle-basic/start/" in home) == (False, True)


@pytest.mark.long
def test_the_classs_ranking_has_only_its_pupils_and_no_replay_while_open(api, clock):
    club = a_class(PUPILS | {"wise-mole": "Helped Child", "slow-newt": "Last Child"})
    a_class({"far-pupil": "Far Away"}, "colleague")
    game = solve_the_daily(api(OTTER), clock, 200)
    for name, seconds in {HERON: 200, "slow-newt": 300, "far-pupil": 100, "teacher": 100}.items():
        solve_the_daily(api(name), clock, seconds)
    solve_the_daily(api("wise-mole"), clock, 100, hint=True)

    def ranking(reader):
        rows = api(reader).all(f"clubs/{club.id}/daily/puzzle/2031-03-04/ranking/")
        return [(row["rank"], row["name"], row["time_ms"]) for row in rows]

    def pages():
        yield text_of(browser("teacher").get(f"/clubs/{club.id}/daily/puzzle/2031-03-04/"))
        yield text_of(browser("wise-mole").get("/daily/puzzle/2031-03-04/"))

    assert ranking(HERON) == [(1, OTTER, 200_000), (1, HERON, 200_000), (3, "slow-newt", 300_000)]
    assert [name for _, name, _ in ranking("teacher")] == [*PUPILS.values(), "Last Child"]
    taught, own = pages()
    assert (PUPILS[OTTER] in taught, PUPILS[OTTER] in own, OTTER in own) == (True, False, True)
    assert game not in taught + own
    assert set(api("teacher").view(game)["table"]) == {"?"}
    assert (
        api("teacher").get(f"clubs/{club.id}/daily/puzzle/2031-03-05/ranking/").status_code == 404
    )
    clock.shift(DAY)
    keep_the_calendar()
    assert all(f"/games/{game}/replay/" in page for page in pages())
