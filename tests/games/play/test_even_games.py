"""Handicaps and pauses through the API and the pages. Their rules are tested with the rules."""

import pytest
from django.db import transaction

from accounts.models import User
from games.history.models import Result
from games.models import Game, Move, Ruleset
from games.play import creation, store
from games.play.write import Submission
from games.play.writer import submit
from games.rules.verify import verify
from tests.support.clients import text_of
from tests.support.inprocess import browser

OFFER = "<bdi>ada</bdi> rests for 9 seconds after each set."


def rests(view):
    return {player["name"]: player.get("handicap", 0) for player in view["players"]}


def again(player, game, query=""):
    return player.post(f"games/{game}/again/?{query}").json()


def offered(name, game):
    return OFFER in text_of(browser(name).get(f"/games/{game}/sitting/"))


@pytest.fixture
def lopsided(api, clock):
    """Ada has taken 8 sets in 20 s, and Bob 2."""
    game = api("ada").deal(api("bob"), rules={"target": 8})
    api("bob").take_sets(game, 2)
    clock.shift(20)
    api("ada").take_sets(game, 8)
    return game


def test_the_offer_is_taken_in_one_request_and_waits_for_its_player(api, lopsided):
    sitting = api("bob").get(f"games/{lopsided}/sitting/").json()
    assert [each["offered_handicap"] for each in sitting["players"]] == [9, 0]
    assert offered("bob", lopsided)
    assert rests(again(api("bob"), lopsided, "even=true")) == {"bob": 0}
    assert not offered("bob", lopsided)
    assert "rests 9 s" in text_of(browser("ada").get(f"/games/{lopsided}/sitting/"))
    assert rests(again(api("ada"), lopsided)) == {"bob": 0, "ada": 9}


def test_once_there_is_a_room_the_offer_is_for_its_host(api, lopsided):
    room = again(api("bob"), lopsided)["id"]
    again(api("ada"), lopsided)
    assert (offered("bob", room), offered("ada", room)) == (True, False)
    assert again(api("ada"), lopsided, "even=true")["code"] == "not_host"
    browser("bob").post(f"/games/{lopsided}/again/", {"even": "true"})
    assert rests(api("ada").view(room)) == {"bob": 0, "ada": 9}


@pytest.mark.parametrize("fields", [{"rated": True}, {"ruleset": "together"}])
def test_there_is_no_offer_to_take_after_a_rated_game_or_a_teams(api, clock, fields):
    ada = api("ada")
    game = ada.open(deck=None, **fields)
    api("bob").send(game, "join")
    ada.send(game, "start")
    clock.shift(60)
    submit(Submission(game))
    clock.shift(100)
    ada.play_out(game)
    assert again(ada, game, "even=true&auto_start=true").get("code") == "no_offer"


def test_a_handicap_stops_a_rating_and_carries_into_a_rematch(api, clock):
    ada, bob = api("ada"), api("bob")
    game = ada.open(deck=None, rated=True)
    bob.send(game, "join")
    ada.send(game, "handicap", seat=1, seconds=4)
    ada.send(game, "start")
    assert (ada.view(game)["rated"], ada.view(game)["house_rules"]) == (False, True)
    ada.send(game, "resign")
    assert again(bob, game, "even=true")["code"] == "no_offer"
    room = again(bob, game)["id"]
    assert rests(again(ada, game)) == {"bob": 4, "ada": 0}
    bob.send(room, "handicap", seat=0, seconds=0)
    assert (bob.view(room)["rated"], bob.view(room)["house_rules"]) == (True, False)


@pytest.mark.parametrize("ruleset", ["classic", "tabletop", "blind"])
def test_a_bot_rests_stands_still_in_a_pause_and_keeps_its_handicap(api, clock, ruleset):
    ada = api("ada")
    game = ada.open(ruleset, deck=None)
    ada.send(game, "add_bot", level=4)
    ada.send(game, "handicap", seat=1, seconds=30)
    ada.send(game, "start")

    def next_change():
        """Moves the clock to the game's stored deadline, and returns the state that follows."""
        clock.move_to(Game.objects.get(id=game).deadline)
        submit(Submission(game))
        return store.load(game).state

    while not (state := next_change()).players[1].sets:
        pass
    ada.send(game, "pause")
    clock.shift(600)
    ada.send(game, "resume")
    # A resting bot may still ask for more cards, if the deck leaves a table without a set.
    tries = Move.objects.filter(game=game, seq__gt=state.seq, type__in=["claim", "call", "flip"])
    while not tries.exists():
        later = next_change()
    assert later.changed_at - state.changed_at >= 630_000
    assert Move.objects.filter(game=game).latest("seq").seat == 1
    ada.send(game, "resign")
    verify(ada.get(f"games/{game}/record/").json())
    assert list(rests(again(ada, game)).values()) == [0, 30]


def test_the_site_can_give_handicaps_as_it_seats_people(api):
    people = [store.person_of(User.objects.create_user(name)) for name in ("ada", "bob")]
    setup = creation.make_setup(Ruleset.objects.get(slug="classic"))
    with transaction.atomic():
        [game] = creation.open_reserved([(setup, people)], 3, rests={people[1].user_id: 6})
    view = api("ada").view(game)
    assert (rests(view), view["house_rules"]) == ({"ada": 0, "bob": 6}, True)


def test_a_paused_game_keeps_its_true_time_but_sets_no_best(api, clock):
    ada = api("ada")
    game = ada.deal(ruleset="tiny", deck=None)
    clock.shift(10)
    ada.send(game, "pause")
    clock.shift(7200)
    ada.send(game, "resume")
    clock.shift(5)
    ada.play_out(game)
    assert Result.objects.get(game=game).time_ms == 15_000
    assert ada.get("users/ada/").json()["bests"] == []
    assert "0:15" in text_of(browser("ada").get(f"/games/{game}/review/"))
    replay = text_of(browser("ada").get(f"/games/{game}/replay/"))
    assert "ada paused the game." in replay
    assert '"?"' not in replay


def test_a_flip_that_is_sent_again_in_a_pause_shows_nothing(api):
    ada = api("ada")
    game = ada.deal(ruleset="blind", deck=None)
    flip = {"id": "once", "type": "flip", "slot": 0}
    [card] = ada.post(f"games/{game}/commands/", flip).json()["cards"]
    ada.send(game, "pause")
    assert ada.post(f"games/{game}/commands/", flip).json()["cards"] == ["?"]
    assert ada.get(f"games/{game}/turned/").json()["cards"] == ["?"]
    ada.send(game, "resume")
    assert ada.get(f"games/{game}/turned/").json()["cards"] == [card]


def test_a_daily_cannot_be_paused(api, clock):
    game = api("ada").post("daily/puzzle/attempt/").json()["id"]
    assert api("ada").send(game, "pause")["code"] == "no_pause"
