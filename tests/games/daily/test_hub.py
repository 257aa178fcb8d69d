import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.daily.models import Attempt
from tests.games.daily.test_attempts import DAY, TODAY, begin, solve
from tests.support.clients import text_of
from tests.support.inprocess import browser

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def followed(player):
    rows = player.all(f"daily/puzzle/{TODAY}/following/")
    return [(row["rank"], row["username"]) for row in rows]


def test_no_get_spends_an_attempt_and_only_the_icons_page_may_post_itself(client):
    def starts(path, **headers):
        return "data-starts" in text_of(client.get(path, headers=headers))

    assert starts("/daily/?start", sec_fetch_site="none")
    assert not starts("/daily/?start", sec_fetch_site="cross-site")
    assert not starts("/daily/")
    assert (Attempt.objects.count(), User.objects.count()) == (0, 0)


def test_the_icon_resumes_and_then_shows_the_result(api, clock):
    solve(api("bob"), clock, 90)
    ada, page = api("ada"), browser("ada")
    view = begin(ada)
    assert "data-starts" in text_of(page.get("/daily/?start"))
    solve(ada, clock, 45)
    hub = text_of(page.get("/daily/?start"))
    assert "data-starts" not in hub
    assert ('result">0:45.0<' in hub, 'rank">1st of 2<' in hub) == (True, True)
    [result] = ada.get("daily/").json()["results"]
    assert result["attempt"]["game"] == view["id"]
    assert result["standing"] == {"rank": 1, "field": 2, "percent_beaten": 100}
    assert result["share"] in hub
    bars = ada.get(f"daily/puzzle/{TODAY}/times/").json()["bars"]
    filled = [tuple(bar.values()) for bar in bars if bar["players"]]
    assert filled == [
        (40, 1, True),
        (90, 1, False),
    ]


def test_the_icon_starts_no_second_clock_while_yesterdays_runs(api, clock):
    clock.move_to(f"{TODAY} 23:59 +0000")
    game = begin(api("ada"))["id"]
    clock.shift(120)
    hub = text_of(browser("ada").get("/daily/?start"))
    assert ("data-starts" in hub, f'href="/games/{game}/"' in hub) == (False, True)


def first_start_button(page, path):
    return re.findall(r'action="(/daily/[^"]+)"', text_of(page.get(path)))[0]


@pytest.mark.parametrize("path", ["/", "/daily/", "/daily/puzzle/"])
def test_a_page_that_was_left_open_overnight_starts_the_new_days_puzzle(client, clock, path):
    button = first_start_button(client, path)
    clock.shift(DAY)
    client.post(button)
    attempt = Attempt.objects.get()
    assert (str(attempt.challenge.date), attempt.kind) == ("2031-03-05", "guest")


@pytest.mark.parametrize("path", ["/", "/daily/"])
def test_resuming_just_after_midnight_starts_no_second_clock(api, clock, path):
    clock.move_to(f"{TODAY} 23:59 +0000")
    game, page = begin(api("ada"))["id"], browser("ada")
    button = first_start_button(page, path)
    clock.shift(120)
    assert page.post(button).url == f"/games/{game}/"


def test_on_the_first_of_a_month_the_calendar_still_shows_that_weeks_streak(api, clock):
    clock.move_to("2031-03-31 12:00 +0000")
    solve(api("ada"), clock)
    clock.shift(DAY)
    hub = text_of(browser("ada").get("/daily/"))
    assert ("April 2031" in hub, '/2031-03/#day-31" class="played"' in hub) == (True, True)


def test_the_board_has_those_whom_you_follow_and_may_see(api, clock):
    ada, page = api("ada"), browser("ada")
    assert "Follow your friends" in text_of(page.get("/daily/"))
    for seconds, name in enumerate(("stranger", "blocker", "banned", "friend", "ada"), start=30):
        solve(api(name), clock, seconds)
        ada.request("PUT", f"users/{name}/follow/")
    ada.request("DELETE", "users/stranger/follow/")
    api("blocker").request("PUT", "users/ada/block/")
    User.objects.filter(username="banned").update(is_active=False)
    assert followed(ada) == [(1, "friend"), (2, "ada")]
    hub = page.get("/daily/")
    assert [(row.rank, row.user.username) for row in hub.context["followed"]] == followed(ada)
    assert "/replay/" not in text_of(hub)
    ada.request("PUT", "users/friend/block/")
    assert followed(ada) == [(1, "ada")]


def test_following_more_people_costs_no_more_queries(api, clock):
    ada, page, costs = api("ada"), browser("ada"), []
    solve(ada, clock)
    page.get("/daily/")
    for name in ("bob", "cy", "dee"):
        solve(api(name), clock)
        ada.request("PUT", f"users/{name}/follow/")
        with CaptureQueriesContext(connection) as queries:
            assert f"<bdi>{name}</bdi>" in page.get("/daily/").text
        costs.append(len(queries))
    assert costs[0] == costs[-1]


def test_a_pupil_is_on_their_classmates_boards_and_on_nobody_elses(api, clock):
    players = {name: api(name) for name in ("outsider", "kid", "mate")}
    for seconds, (name, player) in enumerate(players.items(), start=30):
        solve(player, clock, seconds)
        for other in players.keys() - {name}:
            player.request("PUT", f"users/{other}/follow/")
    User.objects.exclude(username="outsider").update(classroom="class123")
    assert followed(players["outsider"]) == [(1, "outsider")]
    assert followed(players["mate"]) == [(1, "kid"), (2, "mate")]
