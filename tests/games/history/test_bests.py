import pytest

from games.models import Game
from tests.support.cards import first_non_set
from tests.support.inprocess import browser, moderate, solo

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(api):
    return api("ada")


def bests(caller):
    return {best["ruleset"]: best for best in caller.get(f"users/{caller.name}/").json()["bests"]}


def ranking(caller, path="tiny/solo/"):
    return [
        (row["rank"], row["username"], row["time_ms"]) for row in caller.all(f"rankings/{path}")
    ]


def test_a_new_best_is_announced_and_a_slower_game_is_not(ada, clock):
    games = [solo(clock, ada, seconds) for seconds in (20, 30, 12.5)]
    first, slower, faster = (browser("ada").get(f"/games/{game}/summary/").text for game in games)
    assert "first personal best here: 0:20.0" in first
    assert "Your best is 0:20.0" in slower
    assert "A new personal best: 0:12.5!" in faster
    assert bests(ada)["tiny"]["time_ms"] == 12_500


def test_a_wrong_claim_adds_five_seconds(ada, clock):
    game = ada.deal(ruleset="tiny", deck=None)
    ada.claim(game, first_non_set(ada.view(game)["table"]))
    clock.shift(10)
    ada.play_out(game)
    assert bests(ada)["tiny"]["time_ms"] == 15_000


def test_with_paid_cards_the_score_comes_before_the_time(ada, clock):
    slug = ada.post(
        "rulesets/",
        {
            "name": "Paid",
            "rules": ada.get("rulesets/tiny/").json()["rules"] | {"extra_cards": "paid"},
        },
    ).json()["slug"]
    solo(clock, ada, 60, slug)
    game = ada.deal(ruleset=slug, deck=None)
    ada.send(game, "more_cards")
    ada.play_out(game)
    assert (bests(ada)[slug]["score"], bests(ada)[slug]["time_ms"]) == (3, 60_000)
    ada.request("PATCH", f"rulesets/{slug}/", {"name": "Renamed"})
    assert slug in bests(ada)
    ada.request("PATCH", f"rulesets/{slug}/", {"rules": {}})
    assert (bests(ada), ranking(ada, f"{slug}/solo/")) == ({}, [])


@pytest.mark.parametrize(("wrong", "expected"), [(False, [2]), (True, [])])
def test_consetration_counts_turns_and_a_wrong_announcement_sets_no_best(
    ada, clock, wrong, expected
):
    game = ada.deal(ruleset="consetration-solo", deck=None)
    deck = Game.objects.get(id=game).deck.split()
    if wrong:
        ada.send(game, "announce")
    for card in first_non_set(deck):
        ada.send(game, "flip", slot=deck.index(card))
    ada.send(game, "end_turn")
    for card in sorted(deck):
        clock.shift(1)
        ada.send(game, "flip", slot=deck.index(card))
    assert ada.view(game)["status"] == "finished"
    assert [best["turns"] for best in bests(ada).values()] == expected


def test_house_rules_a_given_deck_hints_and_resigning_set_no_best(ada, clock):
    solo(clock, ada, 9, rules={"penalty": 0})
    solo(clock, ada, 9, deck=["0000"])
    ada.send(ada.deal(ruleset="tiny", deck=None), "resign")
    keys = ada.get("rulesets/tiny/").json()["rules"] | {"hints": True}
    slug = ada.post("rulesets/", {"name": "Kind", "rules": keys}).json()["slug"]
    game = ada.deal(ruleset=slug, deck=None)
    ada.send(game, "hint")
    ada.play_out(game)
    assert bests(ada) == {}


def test_the_rankings_of_the_week_and_of_all_time(ada, api, clock):
    record = solo(clock, ada, 10)
    clock.shift(6 * 24 * 3600)
    for name, seconds in (("ada", 30), ("bob", 20), ("cy", 20), ("cy", 25)):
        solo(clock, api(name), seconds)
    script = api("script", scopes=["read", "play"])
    solo(clock, script, 3)
    week = [(1, "bob", 20_000), (1, "cy", 20_000), (3, "ada", 30_000)]
    assert ranking(ada, "tiny/solo/?period=week") == week
    assert ranking(ada) == [(1, "ada", 10_000), (2, "bob", 20_000), (2, "cy", 20_000)]
    assert bests(script)["tiny"]["time_ms"] == 3000
    moderate("void", record)
    assert ranking(ada) == week


def test_a_flagged_game_is_in_no_ranking_until_cleared(ada, clock):
    game = solo(clock, ada, 1, "sprint")
    assert (ranking(ada, "sprint/solo/"), bests(ada)) == ([], {})
    assert "until a moderator" in browser("ada").get(f"/games/{game}/summary/").text
    moderate("clear", game)
    assert ranking(ada, "sprint/solo/") == [(1, "ada", 1000)]
