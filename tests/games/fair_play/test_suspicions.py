from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import Permission
from django.core.cache import cache

from accounts.data import delete_account
from accounts.models import Scope, User
from games.fair_play.tasks import look_for_suspicions
from games.fair_play.timing import are_even
from games.models import Game
from games.ratings.models import Rating
from tests.support.cards import sets_in
from tests.support.clients import text_of
from tests.support.inprocess import browser, contest, solo

pytestmark = pytest.mark.django_db


@pytest.fixture
def staff(api):
    # The sweep remembers the last id that it saw, and each test's ids start anew.
    cache.clear()
    caller = api("judge")
    User.objects.filter(pk=caller.id).update(is_staff=True)
    User.objects.get(pk=caller.id).user_permissions.add(
        Permission.objects.get(codename="change_game")
    )
    return caller


def found(staff, query=""):
    look_for_suspicions()
    return staff.all(f"suspicions/{query}")


def rule(staff, case, ruling):
    assert staff.post(f"suspicions/{case['id']}/ruling/", {"ruling": ruling}).status_code == 204


def paced(clock, player, seconds):
    game = player.deal(deck=None, rules={"target": len(seconds)})
    for each in seconds:
        clock.shift(each)
        player.take_sets(game)
    return game


def be_resigned_to(clock, farmer, victim):
    game = farmer.deal(victim, deck=None, rated=True)
    clock.shift(5)
    farmer.send(game, "back")
    farmer.take_sets(game)
    victim.send(game, "resign")


def farm(clock, farmer, victim, games=8):
    return [contest(clock, [farmer, victim], (5, 0)) for _ in range(games)]


def test_tiny_is_flagged_for_speed_and_counts_once_a_person_lets_it(api, staff, clock):
    ada = api("Ada")
    solo(clock, ada, 2.2)
    game = solo(clock, ada, 1.5)
    [case] = found(staff)
    assert (case["kind"], case["username"], case["game"]) == ("too_fast", "Ada", game)
    assert case["evidence"] == {"times_ms": [1500, 0, 0], "mean_ms": 500}
    assert [row["time_ms"] for row in ada.all("rankings/tiny/solo/")] == [2200]
    rule(staff, case, "clear")
    assert [row["time_ms"] for row in ada.all("rankings/tiny/solo/")] == [1500]
    assert found(staff) == []
    assert [(each["ruling"], each["moderator"]) for each in found(staff, "?decided=true")] == [
        ("clear", "judge")
    ]


def test_even_times_are_listed_and_count_until_voided(api, staff, clock):
    even = [2, 2.05, 1.95, 2, 2.1, 2]
    game = paced(clock, api("Ada"), even)
    paced(clock, api("Bob"), [2, 3, 1.5, 6, 2, 4])
    paced(clock, api("honest-script", scopes=[Scope.READ, Scope.PLAY]), even)
    [case] = found(staff)
    assert (case["kind"], case["game"]) == ("even_times", game)
    assert Game.objects.counting().filter(id=game).exists()
    page = browser("judge")
    assert "2.1\N{NO-BREAK SPACE}s" in text_of(page.get("/reports/results/"))
    page.post(f"/reports/results/{case['id']}/", {"ruling": "void"})
    rule(staff, case, "clear")
    assert not Game.objects.counting().filter(id=game).exists()
    assert "Voided" in text_of(page.get("/reports/results/decided/"))
    with ZipFile(BytesIO(browser("Ada").get("/accounts/data/").getvalue())) as files:
        assert b"even_times" in files.read("rulings.json")


@pytest.mark.parametrize("sets", [6, 12, 24])
def test_people_are_hardly_ever_taken_for_scripts(sets):
    chance = Random(sets)
    people = [
        [round(3000 * chance.lognormvariate(0, 0.45)) for _ in range(sets)] for _ in range(999)
    ]
    scripts = [[chance.randint(2800, 3200) for _ in range(sets)] for _ in range(99)]
    assert sum(map(are_even, people)) <= 2
    assert all(map(are_even, scripts))


@pytest.mark.long
def test_a_ladder_climbed_on_one_opponent_is_listed_and_can_be_undone_once_they_are_gone(
    api, staff, clock
):
    ada, twin = api("Ada"), api("twin")
    farm(clock, ada, twin, 7)
    assert found(staff) == []
    farm(clock, ada, twin, 1)
    [case] = found(staff)
    points = Rating.objects.get(user=ada.id).rating - 1500
    assert (case["username"], case["other"], case["ladder"]) == ("Ada", "twin", "classic")
    assert case["evidence"] == {"points": points, "games": 8, "all_games": 8}
    page = text_of(browser("judge").get("/reports/results/"))
    assert f"changed by +{points}" in page
    assert "<bdi>Classic</bdi>" in page
    delete_account(User.objects.get(pk=twin.id))
    assert found(staff) == [case | {"other": None}]
    assert "an account that is gone" in text_of(browser("judge").get("/reports/results/"))
    fair = contest(clock, [ada, api("Bob")], (1, 1))
    rule(staff, case, "void")
    assert [each.id for each in Game.objects.counting()] == [fair]
    assert found(staff) == []


@pytest.mark.long
def test_a_climb_that_is_spread_over_accounts_who_play_nobody_else_is_listed(api, staff, clock):
    ada, twins = api("Ada"), [api(f"twin{number}") for number in range(4)]
    contest(clock, [ada, twins[0]], (1, 0))
    for twin in [*twins[1:], *twins]:
        be_resigned_to(clock, ada, twin)
    cases, points = found(staff), Rating.objects.get(user=ada.id).rating - 1500
    assert {case["other"] for case in cases} == {twin.name for twin in twins}
    assert {case["evidence"]["accounts_points"] for case in cases} == {points}
    assert "from 4 accounts that have" in text_of(browser("judge").get("/reports/results/"))


@pytest.mark.long
def test_a_cleared_pair_is_not_listed_again_after_one_more_game(api, staff, clock):
    ada, twin = api("Ada"), api("twin")
    farm(clock, ada, twin)
    [case] = found(staff)
    rule(staff, case, "clear")
    contest(clock, [ada, twin], (5, 0))
    assert found(staff) == []


@pytest.mark.long
def test_two_who_both_gain_at_a_table_are_not_listed_for_each_other(api, staff, clock):
    players = [api("Ada"), api("Bob"), api("twin")]
    for _ in range(8):
        contest(clock, players, (3, 3, 0))
    pairs = {(case["username"], case["other"]) for case in found(staff)}
    assert pairs == {("Ada", "twin"), ("Bob", "twin")}


@pytest.mark.long
def test_a_few_lopsided_games_are_listed_although_others_follow(api, staff, clock):
    ada, twin = api("Ada"), api("twin")
    for _ in range(2):
        be_resigned_to(clock, ada, twin)
    for number in range(6):
        contest(clock, [ada, api(f"other-{number}")], (1, 1))
    [case] = found(staff)
    assert (case["other"], case["evidence"]["games"]) == ("twin", 2)


def test_a_second_look_at_a_daily_is_listed_with_both_accounts(api, staff, clock):
    scout, ada, tablet = api("scout"), api("Ada"), browser("scout")
    tablet.post("/daily/puzzle/2031-03-04/start/")
    cookie = tablet.cookies["dailies_dealt"]
    tablet = browser("Ada")
    tablet.cookies["dailies_dealt"] = cookie.value
    game = tablet.post("/daily/puzzle/2031-03-04/start/").url.split("/")[-2]
    clock.shift(10)
    ada.send(game, "back")
    clock.shift(10)
    ada.send(game, "back")
    for cards in sets_in(ada.view(game)["table"]):
        ada.claim(game, list(cards))
    found(staff)
    [case] = found(staff)
    assert (case["kind"], case["username"], case["other"]) == ("second_look", "Ada", scout.name)
    assert "The first attempt has no result" in text_of(browser("judge").get("/reports/results/"))


def test_nobody_judges_their_own_case_and_only_those_who_may_void_see_any(api, staff, clock):
    solo(clock, staff, 1)
    boss = api("boss")
    User.objects.filter(pk=boss.id).update(is_staff=True, is_superuser=True)
    [case] = found(boss)
    assert found(staff) == []
    assert staff.post(f"suspicions/{case['id']}/ruling/", {"ruling": "clear"}).status_code == 404
    other = browser("clerk", is_staff=True)
    assert other.get("/reports/results/").status_code == 403
    assert other.post(f"/reports/results/{case['id']}/", {"ruling": "void"}).status_code == 403
    assert "Suspicious results" in text_of(browser("boss").get("/"))
