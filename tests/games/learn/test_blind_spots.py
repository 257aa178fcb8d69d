import random

import pytest

from games.history.models import Result
from games.learn import blind_spots, drills
from games.learn.kinds import KINDS, example_of, kind_of
from games.learn.tasks import study_new_games
from games.models import Move
from games.rules.dealing import make_deck
from tests.support.cards import first_non_set, first_set, is_set, sets_in
from tests.support.clients import text_of
from tests.support.inprocess import browser, contest
from tests.support.kinds import long
from tests.support.table import Table, rules_of


def anything(sets, generator):
    return generator.choice(sets)


def rarely_all_different(sets, generator):
    return generator.choices(sets, [0.15 if kind_of(cards) == "1111" else 1 for cards in sets])[0]


def simulate(choose, games, seed):
    generator, studied = random.Random(seed), []
    for _ in range(games):
        table = Table(players=1, deck=make_deck(rules_of(), generator))
        while table.status == "playing":
            table.claim(0, choose(sets_in(table.cards), generator))
        studied.append(blind_spots.choices_by_seat(table.record)[0])
    return blind_spots.findings(studied)


@pytest.mark.parametrize("seed", [0, *map(long, range(1, 5))])
@pytest.mark.long
def test_who_avoids_all_different_sets_is_told_so_and_an_unbiased_player_nothing(seed):
    assert [spot.name for spot in simulate(rarely_all_different, 20, seed).blind_spots] == [
        "All different"
    ]
    unbiased = simulate(anything, 20, seed)
    assert (len(unbiased.kinds), unbiased.blind_spots) == (15, [])
    assert sum(each.expected for each in unbiased.kinds) == pytest.approx(unbiased.choices, abs=0.5)


def test_nothing_is_said_of_two_games():
    assert simulate(rarely_all_different, 2, 0).kinds == []


@pytest.mark.long
def test_the_profile_shows_it_once_celery_has_looked(api, clock):
    ada, generator = api("ada"), random.Random(0)
    for _ in range(12):
        game = ada.deal(deck=list(make_deck(rules_of(), generator)))
        while (view := ada.view(game))["status"] == "playing":
            clock.shift(2)
            ada.claim(
                game,
                min(
                    sets_in(view["table"]), key=lambda s: (kind_of(s) == "1111", generator.random())
                ),
            )
    assert "too early" in browser("ada").get("/users/ada/").text
    study_new_games()
    assert 'href="/drills/1111/">Practise this' in browser("ada").get("/users/ada/").text
    kinds = ada.get("users/ada/blind-spots/").json()["kinds"]
    assert [each["kind"] for each in kinds if each["is_blind_spot"]] == ["1111"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_drills_table_holds_one_set_of_its_kind(kind):
    assert (is_set(example_of(kind)), kind_of(example_of(kind))) == (True, kind)
    for seed in range(10):
        table = drills.table_for(kind, random.Random(seed))
        assert (len(set(table)), list(map(kind_of, sets_in(table)))) == (9, [kind])


@pytest.mark.django_db
def test_a_drill_is_timed_by_the_server_resumes_and_is_kept(client, clock):
    def send(action, cards=()):
        return client.post("/drills/1111/step/", {"action": action, "card": cards})

    table = send("start").json()["table"]
    assert send("claim", ["0000", "x"]).status_code == 409
    assert send("claim", first_non_set(table)).json()["valid"] is False
    clock.shift(4)
    assert send("start").json().items() >= {"table": table, "spent_ms": 9000}.items()
    send("claim", first_set(table))
    send("show")
    clock.shift(3600)
    assert "Go on with table 3" in client.get("/drills/1111/").text
    state = send("start").json()
    while not state["finished"]:
        clock.shift(2)
        state = send("claim", first_set(state["table"])).json()
    assert state["times_ms"] == [9000, 60_000, *[2000] * 8]
    assert "8.5\u00a0s a set" in client.get("/drills/1111/").text
    assert "a set</strong>" not in text_of(browser("bob").get("/drills/1111/"))


@pytest.mark.long
def test_a_game_that_does_not_replay_holds_up_no_other(api, clock):
    ada, bob = api("ada"), api("bob")
    sound, damaged = (contest(clock, [ada, bob], [8, 8]) for _ in range(2))
    Move.objects.filter(game=damaged, type="claim").update(outcome="wrong")
    study_new_games()
    assert not Result.objects.filter(choices__isnull=True).exists()
    assert {each.game_id for each in Result.objects.exclude(choices="{}")} == {sound}
