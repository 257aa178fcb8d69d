import random

import pytest

from games.ratings.ledger import rebuild
from games.ratings.models import Rating, RatingChange
from tests.support.cards import first_non_set
from tests.support.clients import Caller
from tests.support.inprocess import DjangoHttp, browser, contest, moderate

pytestmark = pytest.mark.django_db


@pytest.fixture
def people(api):
    return [api(name) for name in ("ada", "bob", "cy", "dee", "eve", "fay", "gus")]


def classic(player):
    return player.get(f"users/{player.name}/").json()["ratings"].get("classic")


def test_four_new_players_finishing_1_2_2_4(people, clock):
    game = contest(clock, people[:4], [2, 1, 1, 0])
    ratings = [classic(player) for player in people[:4]]
    first, second, third, last = (rating["rating"] for rating in ratings)
    assert first > 1500 > second == third > last
    assert first == round(1500 + 30 * (ratings[0]["mu"] - 25))
    assert {(rating["games"], rating["provisional"]) for rating in ratings} == {(1, True)}
    assert people[0].record(game)["rated"]
    summary = browser("ada").get(f"/games/{game}/summary/").text
    assert f"+{first - 1500}" in summary
    assert "You took 2 of 4 sets, where 1.0 were expected." in summary


def test_the_room_says_whether_it_will_be_rated_as_things_change(people, api):
    ada, *others = people
    game = ada.open()

    def verdict(**changes):
        view = ada.request("PATCH", f"games/{game}/", changes).json()
        return view["rated"] or view["unrated_reason"]

    assert (verdict(), verdict(rated=True)) == (None, True)
    assert "house rules" in verdict(rules={"penalty": 0})
    assert "no rating" in verdict(ruleset="sprint")
    assert verdict(ruleset="quads") is True
    guest = Caller(DjangoHttp(), api().post("guests/").json()["token"])
    guest.send(game, "join")
    assert "guest" in verdict()
    guest.send(game, "leave")
    for other in others:
        assert verdict() is True
        other.send(game, "join")
    assert "more than 6" in verdict()


@pytest.mark.parametrize(("sets", "reason"), [([3], "two players"), ([0, 0], "Nobody took a set")])
def test_some_games_are_not_rated_after_all(people, clock, sets, reason):
    game = contest(clock, people[: len(sets)], sets)
    assert reason in people[0].view(game)["unrated_reason"]
    assert (people[0].record(game)["rated"], classic(people[0])) == (False, None)


@pytest.mark.parametrize(("who_errs", "is_rated"), [(1, True), (0, False)])
def test_resigning_before_the_first_set_is_no_way_out_of_wrong_claims(
    api, clock, who_errs, is_rated
):
    ada, bob = players = api("ada"), api("bob")
    game = ada.deal(bob, deck=None, rated=True)
    clock.shift(5)
    ada.send(game, "back")
    players[who_errs].claim(game, first_non_set(ada.view(game)["table"]))
    bob.send(game, "resign")
    changes = ada.get(f"games/{game}/ratings/").json()["changes"]
    assert [each["change"] for each in changes] == ([354, -354] if is_rated else [])


@pytest.mark.long
def test_the_same_players_have_ten_rated_games_a_day(people, clock):
    ada, bob, cy, *_ = people
    contest(clock, [ada, bob], [0, 0])
    games = [contest(clock, [ada, bob][:: 1 if n % 2 else -1], [1, 0]) for n in range(11)]
    games.append(contest(clock, [ada, cy], [1, 0]))
    clock.shift(24 * 3600)
    games.append(contest(clock, [ada, bob], [1, 0]))
    assert [ada.record(game)["rated"] for game in games] == [True] * 10 + [False, True, True]
    assert classic(ada)["games"] == 12


@pytest.mark.long
def test_ranked_after_ten_games_against_five_people(people, clock):
    ada, bob, *rest = people

    def ranks():
        return {row["username"]: row["rank"] for row in ada.all("rankings/classic/")}

    for _ in range(10):
        contest(clock, [ada, bob, *rest[:3]], [2, 1, 0, 0, 0])
    assert set(ranks().values()) == {None}
    clock.shift(24 * 3600)
    contest(clock, [ada, bob, rest[3]], [0, 0, 1])
    assert list(ranks().items())[:3] == [("ada", 1), ("bob", 2), ("fay", None)]
    moderate("ban", ada.id, model="accounts/user")
    assert bob.all("rankings/classic/")[0].items() >= {"rank": 1, "username": "bob"}.items()


def test_a_flagged_game_counts_once_cleared_and_a_voided_one_never(people, clock):
    ada, bob, *_ = people
    slow, few = (
        contest(clock, [ada, bob], [4, 0], seconds=0.7),
        contest(clock, [ada, bob], [3, 0], seconds=0),
    )
    fast = contest(clock, [ada, bob], [4, 0], seconds=0.69)
    queue = moderate("", model="games/flaggedgame").text
    assert [game in queue for game in (slow, few, fast)] == [False, False, True]
    assert "ada: 690 ms a set" in queue
    assert classic(ada)["games"] == 2
    moderate("clear", fast, model="games/flaggedgame")
    counted = classic(ada)
    moderate("void", slow, few, fast)
    assert (counted["games"], classic(ada), ada.record(fast)["voided"]) == (3, None, True)
    moderate("restore", fast, few, slow)
    assert classic(ada) == counted


def test_nobody_is_flagged_if_the_setting_is_0(people, clock, settings):
    settings.MIN_SET_MS = 0
    contest(clock, people[:2], [4, 0], seconds=0)
    assert classic(people[0])["games"] == 1


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_a_rebuild_equals_the_live_ratings(people, clock, seed):
    def stored():
        fields = ("user", "ladder", "mu", "sigma", "games", "rating")
        return (
            sorted(Rating.objects.values_list(*fields, "ranked", "opponents")),
            sorted(RatingChange.objects.values_list(*fields, "change", "at")),
        )

    generator, games = random.Random(seed), []
    for _ in range(15):
        table = generator.sample(people, generator.randint(2, 6))
        sets = [generator.choice([0, 0, 1, 1, 4]) for _ in table]
        games.append(contest(clock, table, sets, seconds=generator.choice([0, 1, 1, 1])))
        if generator.random() < 0.4:
            moderate(generator.choice(["void", "restore", "clear"]), generator.choice(games))
    live = stored()
    Rating.objects.update(mu=0)
    RatingChange.objects.filter(games=2).delete()
    rebuild()
    assert stored() == live
    assert len(live[0]) == 7


def test_play_rated_joins_a_room_or_opens_one(api, client):
    def play(name, ladder="classic"):
        return browser(name).post(f"/rankings/{ladder}/play/").url.split("/")[2]

    api("host").open(rated=True, private=True)
    rooms = [play(name) for name in ("a", "b", "a", "c", "d", "e", "f", "g")]
    assert [room == rooms[0] for room in rooms] == [True] * 7 + [False]
    assert [player["name"] for player in api().view(rooms[0])["players"]] == list("abcdef")
    assert api().view(play("a", "quads")).items() >= {"ruleset": "quads", "rated": True}.items()
    assert client.post("/rankings/classic/play/").url.startswith("/accounts/login/")
    assert browser("a").post("/rankings/sprint/play/").status_code == 404


def test_a_room_cannot_be_made_rated_round_a_token_that_may_not_compete(api):
    ada, script = api("ada"), api("script", scopes=["play"])
    script.send(game := ada.open(), "join")
    view = ada.request("PATCH", f"games/{game}/", {"rated": True}).json()
    assert (view["rated"], "may not compete" in view["unrated_reason"]) == (False, True)


def test_a_banned_player_resigns(people):
    ada, bob, *_ = people
    game = ada.deal(bob)
    bob.take_sets(game)
    moderate("ban", bob.id, model="accounts/user")
    assert [player["rank"] for player in ada.record(game)["players"]] == [1, 2]
