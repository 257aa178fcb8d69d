"""What players are told of their rating, before a game and after it."""

import pytest
from django.urls import reverse

from games.ratings.ledger import rebuild
from games.ratings.models import RatedGame, RatingModel
from tests.support.inprocess import browser, contest

pytestmark = pytest.mark.django_db

AT_STAKE = (
    "You are expected to take 50% of the sets. "
    "Your rating of 1500 can rise by up to 354, or fall by up to 354."
)


@pytest.fixture
def pair(api):
    return api("ada"), api("bob")


def forecast_page(name, game):
    response = browser(name).get(f"/games/{game}/forecast/")
    assert response.status_code == 200
    return response.text.strip()


def test_a_rated_room_says_what_is_at_stake_and_that_is_what_happens(pair, clock):
    ada, bob = pair
    game = ada.open(rated=True)
    assert forecast_page("ada", game) == ""
    bob.send(game, "join")
    assert [forecast_page(name, game) for name in ("bob", "cy")] == [AT_STAKE, ""]
    before = ada.get(f"games/{game}/ratings/").json()
    ada.send(game, "start")
    clock.shift(3)
    ada.send(game, "back")
    ada.take_sets(game)
    bob.send(game, "resign")
    after = bob.get(f"games/{game}/ratings/").json()
    assert (before["changes"], after["forecasts"]) == ([], [])
    assert [(each["user_id"], each["change"]) for each in after["changes"]] == [
        (ada.id, before["forecasts"][0]["best"]),
        (bob.id, before["forecasts"][1]["worst"]),
    ]
    assert after["changes"][1]["explanation"] == (
        "Your game counts as 0 of 27 points, where 13.5 were expected. "
        "Resigning counts as scoring nothing."
    )
    assert after["changes"][0]["working"]["remarks"] == ["outlasted"]


def test_an_unrated_game_has_nothing_at_stake(pair):
    game = pair[0].deal(pair[1])
    assert pair[0].get(f"games/{game}/ratings/").json() == {"forecasts": [], "changes": []}
    assert pair[0].get("games/nothere1/ratings/").status_code == 404


def test_a_challenge_and_the_queue_say_what_is_at_stake(pair):
    ada, bob = pair
    sent = ada.post("challenges/", {"to": "bob", "ruleset": "classic", "rated": True}).json()
    assert sent["forecasts"][0].items() >= {"user_id": ada.id, "expected_share": 0.5}.items()
    for name in ("ada", "bob"):
        assert AT_STAKE in browser(name).get(reverse("notices")).text
    ada.post("queue/classic/")
    assert forecast_page("ada", bob.post("queue/classic/").json()["game"]) == AT_STAKE


@pytest.mark.long
def test_a_third_account_does_not_get_round_the_daily_limit(pair, api, clock):
    ada, bob, cy, dee = *pair, api("cy"), api("dee")
    for third in [cy, dee] * 5:
        contest(clock, [ada, bob, third], [1, 0, 0])
    refused = ada.view(contest(clock, [cy, bob, api("eve"), ada], [1, 0, 0, 0]))
    assert refused["unrated_reason"].startswith("Two of these players have had their 10 rated")
    assert ada.view(contest(clock, [ada, cy, dee], [1, 0, 0]))["rated"]
    assert len({browser(name).post("/rankings/classic/play/").url for name in ("ada", "bob")}) == 2

    reason = "These players have had their 10 rated games together for today."
    sent = ada.post("challenges/", {"to": "bob", "ruleset": "quads", "rated": True}).json()
    assert (sent["forecasts"], sent["unrated_reason"]) == ([], reason)
    assert reason in browser("bob").get(reverse("notices")).text
    game = bob.post(f"challenges/{sent['id']}/accept/").json()["game"]
    assert forecast_page("ada", game) == f"This game will not be rated. {reason}"


def test_history_explains_each_change_to_its_player_and_to_others(pair, clock):
    ada, bob = pair
    contest(clock, pair, [3, 1])
    own = "You took 3 of 4 sets, where 2 were expected."
    assert ada.all("users/ada/results/")[0]["rating_explanation"] == own
    assert ada.all("users/ada/ratings/classic/")[0]["explanation"] == own
    assert own in browser("ada").get("/users/ada/").text
    seen = bob.all("users/ada/results/")[0]["rating_explanation"]
    assert "ada" in seen
    assert seen.endswith(" took 3 of 4 sets, where 2 were expected.")


def test_a_rating_goes_on_from_where_the_older_model_left_it(pair, clock):
    ada, _ = pair
    contest(clock, pair, [2, 1])
    RatedGame.objects.update(model=RatingModel.PLACES)
    rebuild()
    contest(clock, pair, [2, 2])
    new, old = ada.all("users/ada/ratings/classic/")
    assert (old["model"], old["rating"], old["working"]) == ("places", 1579, None)
    assert old["explanation"] == "This game was rated on places alone."
    assert (new["model"], new["games"], new["rating"] - new["change"]) == ("shares", 2, 1579)
    assert -60 < new["change"] < 0
