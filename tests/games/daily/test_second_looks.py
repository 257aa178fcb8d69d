from datetime import date

import pytest

from accounts.models import User
from games.daily import second_looks
from games.daily.models import Attempt
from tests.games.daily.test_attempts import TODAY, begin, ranking, solve
from tests.support.clients import Caller
from tests.support.inprocess import DjangoHttp

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def at_the_tablet(client, clock):
    """Logs somebody in at one shared browser, and starts their attempt from its page."""

    def start(name, slug="puzzle", **fields):
        client.post("/accounts/logout/")
        client.force_login(User.objects.get_or_create(fields, username=name)[0])
        game = client.post(f"/daily/{slug}/{TODAY}/start/").url.split("/")[2]
        clock.shift(3)
        (player := Caller(DjangoHttp(client))).send(game, "back")
        return player

    return start


def suspected():
    found = second_looks.suspected(date.fromisoformat(TODAY))
    return [(later.user.username, earlier and earlier.user.username) for later, earlier in found]


def test_a_result_after_a_look_in_the_same_browser_is_ranked_and_noted(at_the_tablet, api, clock):
    spy = at_the_tablet("spy")
    spy.send(begin(spy)["id"], "resign")
    solve(at_the_tablet("ada"), clock, 20)
    solve(api("neighbour"), clock, 10)
    assert [name for _, name, _ in ranking(api())] == ["neighbour", "ada"]
    assert suspected() == [("ada", "spy")]
    Attempt.objects.filter(user__username="spy").delete()
    assert suspected() == [("ada", None)]


def test_a_slower_sibling_another_challenge_and_a_resumed_one_are_not(at_the_tablet, clock):
    at_the_tablet("ada")
    solve(at_the_tablet("cy", "puzzle-basic"), clock, 20, "puzzle-basic")
    solve(at_the_tablet("ada"), clock, 20)
    solve(at_the_tablet("bob"), clock, 90)
    assert suspected() == []


def test_nothing_is_noted_about_pupils(at_the_tablet, client):
    client.force_login(User.objects.create(username="kid", classroom="class123"))
    response = client.post(f"/daily/puzzle/{TODAY}/start/")
    assert (response.status_code, second_looks.COOKIE in response.cookies) == (302, False)
    at_the_tablet("ada")
    assert list(Attempt.objects.values_list("earlier_game", flat=True)) == ["", ""]
