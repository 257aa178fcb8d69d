import pytest

from accounts.bans import ban
from accounts.data import delete_account
from accounts.models import Scope, User
from accounts.social import presence
from accounts.social.models import Block
from games.matchmaking.tasks import pair_the_queue
from games.models import Game
from games.play.write import Submission
from games.play.writer import submit
from games.ratings.models import Rating
from games.rules.verify import verify
from tests.support.inprocess import browser, contest


@pytest.fixture(autouse=True)
def nobody_online(clock):
    yield
    presence.publish(frozenset())


@pytest.fixture
def rated(api):
    def make(name, rating):
        player = api(name)
        skill = {"mu": 25, "sigma": 5, "games": 20, "opponents": 5, "ranked": True}
        Rating.objects.create(user_id=player.id, ladder="classic", rating=rating, **skill)
        return player

    return make


def ask(player, ladder="classic"):
    answer = player.post(f"queue/{ladder}/")
    assert answer.status_code == 200, answer.content
    return answer.json()["game"]


def take_a_set(clock, player, game):
    """Two seconds after the deal."""
    clock.shift(5)
    submit(Submission(game))
    clock.shift(2)
    player.take_sets(game)


def pairs():
    return [{seat.user.name for seat in game.seats.all()} for game in Game.objects.all()]


def test_the_second_to_ask_starts_the_game(api, told, clock):
    ada, bob = api("ada"), api("bob")
    assert (ask(ada), ask(ada), ask(api("cy"), "quads")) == (None, None, None)
    assert [each["kind"] for each in told(ada)] == ["queue"]
    game = ask(bob)
    assert ask(ada) == ask(bob) == game == Game.objects.get().id
    assert [(each["kind"], each["game"]) for each in told(ada)] == [("game", game)]

    take_a_set(clock, ada, game)
    bob.send(game, "resign")
    assert Rating.objects.get(user=ada.id).rating > 1500
    assert "Find a new opponent" in browser("ada").get(f"/games/{game}/summary/").text
    assert ada.post(f"games/{game}/again/").json()["rated"]
    assert ask(ada) is None


def test_the_nearest_rating_is_chosen_over_the_longest_wait(rated):
    for name, rating in (("low", 1330), ("high", 1600), ("new", 1500)):
        ask(rated(name, rating))
    assert pairs() == [{"high", "new"}]


def test_ratings_further_apart_meet_after_a_wait_without_asking(rated, clock):
    ask(weak := rated("weak", 1300))
    ask(rated("strong", 1900))
    clock.shift(19)
    assert ask(weak) is None
    clock.shift(1)
    pair_the_queue()
    assert pairs() == [{"weak", "strong"}]


@pytest.mark.parametrize(("seconds", "is_kept"), [(29, True), (30, False)])
def test_a_place_lapses_after_the_last_call(api, clock, seconds, is_kept):
    ask(ada := api("ada"))
    clock.shift(25)
    ask(ada)
    clock.shift(seconds)
    # An open page keeps no program's place.
    presence.publish(frozenset([ada.id]))
    assert bool(ask(api("bob"))) == is_kept


def wait(clock, seconds, *online):
    for _ in range(seconds // 10):
        clock.shift(10)
        presence.publish(frozenset(each.id for each in online))
        pair_the_queue()


def test_an_open_page_keeps_the_place_and_a_closed_one_is_passed_over(api, clock, told):
    ada, bob = api("ada"), api("bob")
    assert browser("ada").post("/queue/classic/").url == "/"
    wait(clock, 60, ada)
    wait(clock, 10)
    assert ask(bob) is None
    wait(clock, 10, ada)
    assert pairs() == [{"ada", "bob"}]


def test_a_place_lapses_after_the_page_closes_or_is_forgotten(api, clock, told):
    ada = api("ada")
    browser("ada").post("/queue/classic/")
    wait(clock, 40, ada)
    wait(clock, 20)
    assert told(ada)
    wait(clock, 10)
    assert not told(ada)
    browser("ada").post("/queue/classic/")
    clock.shift(30 * 60)
    wait(clock, 10, ada)
    assert not told(ada)


def test_a_page_gives_up_its_place_for_a_game_with_others(api, told):
    browser("ada").post("/queue/classic/")
    (ada := api("ada")).deal()
    pair_the_queue()
    assert told(ada)
    ada.deal(api("bob"))
    pair_the_queue()
    assert not told(ada)


def test_leaving_gives_up_the_place(api):
    ask(ada := api("ada"))
    assert ada.request("DELETE", "queue/classic/").status_code == 204
    assert ask(api("bob")) is None
    browser("bob").post("/queue/classic/leave/")
    assert ask(ada) is None


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_keeps_two_apart_but_both_waiting(api, blocker):
    two = api("ada"), api("bob")
    Block.objects.create(blocker_id=two[blocker].id, blocked_id=two[1 - blocker].id)
    assert [ask(each) for each in two] == [None, None]
    ask(api("cy"))
    ask(api("di"))
    assert sorted(map(sorted, pairs())) == [["ada", "cy"], ["bob", "di"]]


@pytest.mark.long
def test_two_who_have_used_up_their_rated_games_meet_again_tomorrow(api, clock):
    ada, bob = api("ada"), api("bob")
    for third in [api("cy"), api("dee")] * 5:
        contest(clock, [ada, bob, third], [1, 1, 1])
    assert (ask(ada), ask(bob)) == (None, None)
    clock.shift(24 * 3600)
    assert (ask(ada), bool(ask(bob))) == (None, True)


def test_a_player_who_never_comes_costs_the_other_nothing(api, clock, told):
    ada, bob = api("ada"), api("bob")
    ask(bob)
    game = ask(ada)
    take_a_set(clock, ada, game)
    clock.shift(13)
    submit(Submission(game))
    view = ada.view(game)
    assert (view["status"], view["rated"], Rating.objects.count()) == ("finished", False, 0)
    assert (Game.objects.get().party, told(bob)) == ("", [])
    assert [each.all(f"users/{each.name}/results/")[0]["voided"] for each in (ada, bob)] == [1, 1]
    assert ada.get("users/bob/").json()["score"] is None
    assert ada.get(f"games/{game}/sitting/").json()["games"] == 0
    assert (ask(ada), bool(ask(api("cy")))) == (None, True)


@pytest.mark.parametrize("close", [ban, delete_account])
def test_an_account_that_is_closed_in_the_countdown_resigns_at_the_deal(api, clock, close):
    ada, bob = api("ada"), api("bob")
    ask(bob)
    game = ask(ada)
    for each in (ada, bob):
        each.send(game, "back")
    close(User.objects.get(pk=bob.id))
    clock.shift(5)
    submit(Submission(game))
    record = ada.record(game)
    verify(record)
    assert {each["rank"] for each in record["players"] if each["name"] == "ada"} == {1}
    assert (ada.view(game)["ending"], record["rated"], record["voided"]) == ("resigned", 0, 0)


def test_one_game_ends_every_other_wait(api, told):
    ada, bob, cy = api("ada"), api("bob"), api("cy")
    ask(ada, "quads")
    ask(ada)
    challenge = ada.challenge(cy)
    ask(bob)
    assert [each["kind"] for each in told(ada)] == ["game"]
    assert cy.post(f"challenges/{challenge}/accept/").status_code == 409
    assert (ask(ada, "quads"), ask(cy, "quads"), len(pairs())) == (None, None, 1)


def test_warming_up_alone_does_not_keep_a_player_from_being_paired(api):
    ask(ada := api("ada"))
    ada.deal()
    assert ask(api("bob"))


def test_the_queue_is_for_accounts_that_may_compete_and_for_ladders(api, client):
    assert api("ada", [Scope.PLAY]).post("queue/classic/").json()["code"] == "missing_scope"
    assert api("ada").post("queue/sprint/").status_code == 404
    assert client.post("/queue/classic/").url.startswith("/accounts/login/")


def test_play_rated_leads_back_to_an_unfinished_game_with_others(api, told):
    game = (ada := api("ada")).deal(api("bob"))
    page = browser("ada").post("/queue/classic/", follow=True)
    assert (page.redirect_chain[0][0], told(ada)) == (f"/games/{game}/", [])
    assert "Finish or resign" in page.text


@pytest.mark.parametrize("page", ["/", "/lobby/", "/rankings/classic/"])
def test_every_play_rated_button_leads_to_the_queue(db, page):
    assert "/queue/classic/" in browser("ada").get(page).text
