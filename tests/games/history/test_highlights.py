"""What a finished game's page shows above Play again."""

import re

import pytest

from games.models import Game
from tests.support.cards import first_set
from tests.support.clients import text_of
from tests.support.inprocess import browser, contest

pytestmark = pytest.mark.django_db


def summary(name, game):
    return text_of(browser(name).get(f"/games/{game}/summary/"))


def cards_in(page):
    return sorted(re.findall(r'<tercet-card code="(\d+)"', page))


@pytest.fixture
def take(clock):
    def take_after(seconds, player, game):
        clock.shift(seconds)
        cards = first_set(player.view(game)["table"])
        player.claim(game, cards)
        return sorted(cards)

    return take_after


def test_a_player_sees_their_own_quickest_set_and_a_watcher_the_games(api, take):
    ada, bob, cy, _ = map(api, ("ada", "bob", "cy", "eve"))
    game = ada.deal(bob, cy)
    _, adas, bobs, _ = (take(*turn, game) for turn in [(9, ada), (4, ada), (2, bob), (6, ada)])
    for player in (bob, cy):
        player.send(game, "resign")
    own, watched = summary("ada", game), summary("eve", game)
    assert (cards_in(own), cards_in(watched), cards_in(summary("cy", game))) == (adas, bobs, [])
    assert re.search(r"Your quickest set.*4\.0\ss", own, re.DOTALL)
    assert re.search(r"Quickest set, by <bdi>bob</bdi>.*2\.0\ss", watched, re.DOTALL)


@pytest.mark.parametrize("secret", ["sealed", "scores_hidden"])
def test_a_watcher_is_shown_no_set_of_a_game_with_secrets(api, take, secret):
    ada, _ = api("ada"), api("eve")
    game = ada.deal()
    cards = take(3, ada, game)
    ada.send(game, "resign")
    Game.objects.filter(id=game).update(**{secret: True})
    assert (cards_in(summary("ada", game)), cards_in(summary("eve", game))) == (cards, [])


def test_a_gentle_game_says_nothing_of_speed(api, take):
    ada = api("ada")
    game = ada.deal(rules={"hints": True, "free_mistakes": True})
    take(3, ada, game)
    ada.send(game, "resign")
    assert cards_in(summary("ada", game)) == []


def test_each_player_gets_their_own_change_in_rating_first(api, clock):
    game = contest(clock, [api("ada"), api("bob")], [3, 1])
    for name, sign in (("ada", r"\+"), ("bob", "−")):
        page = summary(name, game)
        assert re.search(rf'class="rating-step[^>]*>{sign}\d+<', page)
        assert page.index("Your rating") < page.index("New ratings")
