import pytest

from tests.support.clients import text_of
from tests.support.inprocess import browser

OFFER = "Join the next game"


@pytest.fixture
def game(api):
    """Ada has resigned against Bob."""
    game = api("ada").deal(api("bob"))
    api("ada").send(game, "resign")
    return game


def test_a_player_who_is_too_late_for_the_next_game_watches_it(api, game):
    following = api("bob").post(f"games/{game}/again/").json()["id"]
    api("bob").send(following, "start")
    page = browser("ada").post(f"/games/{game}/again/", follow=True)
    assert page.redirect_chain == [(f"/games/{following}/", 302)]
    assert "too late for a seat" in page.text


@pytest.mark.parametrize("page", ["review", "replay"])
def test_a_player_on_another_page_is_offered_the_next_game_until_it_starts(api, game, page):
    path = f"/games/{game}/{page}/"
    following = api("bob").post(f"games/{game}/again/").json()["id"]
    assert OFFER in text_of(browser("ada").get(path))
    assert OFFER not in text_of(browser("eve").get(path))
    api("bob").send(following, "start")
    assert OFFER not in text_of(browser("ada").get(path))
