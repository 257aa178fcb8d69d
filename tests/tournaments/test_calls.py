"""The call to a table, as every page of a player fetches it."""

import re

import pytest
from django.test import Client

from accounts.social.notices import all_notices
from tests.support.clients import text_of
from tests.support.events import games
from tests.support.inprocess import browser
from tournaments import presenting

pytestmark = pytest.mark.django_db(transaction=True)


def called():
    return {
        user: [each.fields["game"] for each in own.values()] for user, own in all_notices().items()
    }


def test_a_player_is_called_until_they_come_or_forfeit(online, wait):
    desk, a, b, c, d = online("ABCD")
    assert called() == {}
    desk.start("AB", "CD")
    one, two = games(desk)
    assert called() == {a.id: [one], b.id: [one], c.id: [two], d.id: [two]}
    wait(5)
    a.take_sets(one)
    assert called().keys() == {b.id, c.id, d.id}
    wait(desk.event["grace_seconds"])
    assert called() == {}


def test_a_page_gets_only_its_own_visitors_call(online):
    desk, *_ = online("ABCD", private=True)
    desk.start("AB", "CD")
    one, two = games(desk)
    page = text_of(browser("A").get("/accounts/notices/"))
    assert f'href="/games/{one}/" data-go' in page
    assert two not in page
    for other in (browser("org"), Client()):
        assert text_of(other.get("/accounts/notices/")).strip() == ""


@pytest.mark.parametrize(
    ("most_listed", "told"), [(4, [None, None]), (3, ["data-stay>", "data-stay hidden>"])]
)
def test_a_large_field_stays_at_its_results_and_only_those_still_in_expect_a_call(
    online, wait, monkeypatch, most_listed, told
):
    monkeypatch.setattr(presenting, "ROWS_SHOWN", most_listed)
    desk, a, _, _, d = online("ABCD", format="knockout")
    desk.start()
    game = next(each for each in games(desk) if a.view(each)["players"][0]["name"] == "A")
    wait(5)
    a.take_sets(game)
    d.send(game, "resign")
    wait(1)
    summaries = [text_of(browser(name).get(f"/games/{game}/summary/")) for name in "AD"]
    assert all("Back to the tournament" in each for each in summaries)
    marks = [re.search("data-stay[^>]*>", each) for each in summaries]
    assert [mark and mark[0] for mark in marks] == told
