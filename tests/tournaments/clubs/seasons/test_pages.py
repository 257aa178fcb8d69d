"""What a season's pages, and those of its events, tell their readers."""

import pytest

from tests.support.clients import text_of
from tests.support.inprocess import browser
from tournaments.clubs.models import Club
from tournaments.clubs.seasons import presenting


@pytest.mark.parametrize("page", ["", "projector/"])
def test_a_table_that_is_cut_short_says_so_and_offers_the_rest(league, client, monkeypatch, page):
    monkeypatch.setattr(presenting, "ROWS_SHOWN", 2)
    league.night({"Ada": 3, "Bo": 2, "Cyrus": 1})
    short, whole = (text_of(client.get(f"/{league.path}{page}{query}")) for query in ("", "?all"))
    signs = ("only the top of the table", 'href="?all"', "<bdi>Cyrus")
    assert [sign in short for sign in signs] == [True, True, False]
    assert [sign in whole for sign in signs] == [False, False, True]
    assert "data-prints" not in short


def test_a_roster_warns_that_a_public_clubs_season_shows_its_names(league):
    def warns(desk):
        preview = browser("org").post(f"/{desk.path}desk/roster/", {"names": "Ada\nBo"})
        assert "2 names to add" in text_of(preview)
        return "Anybody can see the table of" in text_of(preview)

    private = league.desk(private=True)
    assert [warns(each) for each in (league.desk(), private)] == [True, True]
    assert not warns(league.desk(season=None))
    Club.objects.update(private=True)
    assert not warns(private)
