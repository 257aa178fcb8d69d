import pytest

from games.models import Game
from games.play import store
from games.play.write import Submission
from games.play.writer import submit
from games.rules.commands import Away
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


def agree(player, game):
    response = player.post(f"games/{game}/again/?auto_start=true")
    assert response.status_code == 200, response.content
    return response.json()


def wins(player, game):
    sitting = player.get(f"games/{game}/sitting/").json()
    return sitting["games"], {each["name"]: each["wins"] for each in sitting["players"]}


class TestStartingByItself:
    def test_it_starts_when_the_last_who_played_agrees(self, api, clock):
        ada, bob, cy, newcomer = map(api, ("ada", "bob", "cy", "dee"))
        game = ada.deal(bob, cy, rules={"target": 1})
        ada.take_sets(game)
        room = agree(bob, game)["id"]
        newcomer.send(room, "join")
        assert (agree(ada, game)["starts_at"], ada.view(room)["auto_start"]) == (None, True)
        sitting = cy.get(f"games/{game}/sitting/").json()
        assert [each["agreed"] for each in sitting["players"]] == [True, True, False]
        assert sitting["room"] == room
        # The room's own button agrees too.
        cy.send(room, "join")
        clock.shift(5)
        submit(Submission(room))
        cy.take_sets(room)
        assert "auto_start" not in cy.view(room)

    def test_a_room_that_was_opened_without_it_waits_for_its_host(self, api, game):
        api("bob").post(f"games/{game}/again/")
        assert agree(api("ada"), game)["starts_at"] is None

    def test_it_waits_for_somebody_who_agreed_and_went_away(self, api, game):
        bob = api("bob")
        room = agree(bob, game)["id"]
        submit(Submission(room, Away(), store.load(room).people[0]))
        assert agree(api("ada"), game)["starts_at"] is None
        bob.send(room, "back")
        assert bob.view(room)["starts_at"]

    @pytest.mark.parametrize(
        ("change", "starts"),
        [({"ruleset": "tiny"}, False), ({"rated": True}, False), ({"private": True}, True)],
    )
    def test_nobody_is_started_on_other_rules_than_they_agreed_to(self, api, game, change, starts):
        room = agree(api("bob"), game)["id"]
        assert api("bob").request("PATCH", f"games/{room}/", change).status_code == 200
        assert bool(agree(api("ada"), game)["starts_at"]) is starts

    def test_a_room_that_closed_is_followed_by_one_for_the_same_players(self, api, game):
        api("bob").send(agree(api("bob"), game)["id"], "leave")
        assert agree(api("ada"), game)["starts_at"] is None
        assert agree(api("bob"), game)["starts_at"]

    def test_a_mistyped_value_opens_nothing(self, api, game):
        assert api("bob").post(f"games/{game}/again/?auto_start=soon").status_code == 400
        assert api("bob").view(game)["next_game"] is None


class TestTheRunningScore:
    @pytest.fixture
    def play_on(self, api, clock):
        def play(game):
            agree(api("ada"), game)
            following = agree(api("bob"), game)["id"]
            clock.shift(5)
            return following

        return play

    def test_it_counts_wins_over_the_series_whoever_sits_where(self, api, clock, game, play_on):
        ada, bob = api("ada"), api("bob")
        bob.send(second := play_on(game), "resign")
        ada.send(third := play_on(second), "resign")
        assert wins(ada, game) == (1, {"ada": 0, "bob": 1})
        assert wins(ada, third) == (3, {"ada": 1, "bob": 2})
        assert wins(bob, agree(bob, third)["id"]) == wins(ada, third)
        Game.objects.filter(id=game).update(voided=True)
        assert wins(ada, third) == (2, {"ada": 1, "bob": 1})

    def test_a_long_break_begins_a_new_sitting(self, api, clock, game, play_on):
        clock.shift(3601)
        api("bob").send(second := play_on(game), "resign")
        assert wins(api("ada"), second) == (1, {"ada": 1, "bob": 0})

    def test_a_tie_is_nobodys_win(self, api, clock):
        ada = api("ada")
        game = ada.deal(api("bob"), rules={"time_limit": 60})
        clock.shift(60)
        ada.send(game, "back")
        assert wins(ada, game) == (1, {"ada": 0, "bob": 0})

    def test_only_its_players_see_it(self, game):
        assert "<strong>1</strong>" in text_of(browser("ada").get(f"/games/{game}/sitting/"))
        assert text_of(browser("eve").get(f"/games/{game}/sitting/")).strip() == ""
