import json
import random
from collections import Counter, defaultdict
from operator import add

import pytest

from games.history.models import Result
from games.learn import blind_spots
from games.learn.kinds import kind_of
from games.learn.packs import packs
from games.learn.tasks import study_new_games
from games.models import Move
from games.rules.dealing import make_deck
from games.rules.matching import find_sets
from tests.support.cards import face_up, first_set, sets_in
from tests.support.inprocess import browser, contest, solo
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


@pytest.mark.parametrize(("hints", "choices"), [(0, 1), (1, 0)])
def test_a_hinted_set_is_no_choice(hints, choices):
    table = Table(players=1, hints=True)
    for _ in range(hints):
        table.send(0, "hint")
    table.claim(0, first_set(table.cards))
    studied = blind_spots.choices_by_seat(table.record).values()
    assert blind_spots.findings(studied).choices == choices


@pytest.mark.parametrize(
    ("slug", "keys", "counts"),
    [
        ("classic", {"face_down": True}, False),
        ("classic", {"shuffle": True}, True),
        ("classic", {"cooperative": True}, True),
        ("puzzle", {"tables": 3}, False),
        ("consetration", {}, False),
        ("ghost", {}, False),
        ("ultra", {"chain": 1}, True),
    ],
)
def test_only_a_free_choice_among_open_cards_counts(slug, keys, counts):
    assert blind_spots.can_tell(rules_of(slug, **keys)) is counts


@pytest.mark.long
@pytest.mark.parametrize(("slug", "kind"), [("ultra", "1111"), ("beginner", "0111")])
def test_another_pack_has_blind_spots_of_its_own_which_lead_to_its_own_drill(api, slug, kind):
    ada, rules, generator = api("ada"), rules_of(slug), random.Random(0)
    for _ in range(8 if slug == "ultra" else 25):
        table = Table(slug, players=1, deck=make_deck(rules, generator))
        while table.status == "playing":
            sets = list(find_sets(rules, face_up(table.cards)))
            weights = [0.05 if kind_of(cards) == kind else 1 for cards in sets]
            table.claim(0, generator.choices(sets, weights)[0])
        game = ada.deal()
        ada.send(game, "resign")
        choices = json.dumps(blind_spots.choices_by_seat(table.record)[0])
        assert Result.objects.filter(game=game).update(choices=choices)
    answer = ada.get("users/ada/blind-spots/").json()
    [other] = answer["other_packs"]
    assert (answer["choices"], other["ruleset"]) == (0, slug)
    assert [each["kind"] for each in other["kinds"] if each["is_blind_spot"]] == [kind]
    page = browser("ada")
    assert f'href="/drills/{slug}-{kind}/">Practise this' in page.get("/users/ada/").text
    assert page.get("/drills/", {"ruleset": slug}).text.count("Blind spot<") == 1


def test_a_game_with_another_pack_is_studied(api, clock):
    solo(clock, api("ada"), 30, "beginner", deck=list(rules_of("beginner").cards))
    study_new_games()
    [other] = api().get("users/ada/blind-spots/").json()["other_packs"]
    assert (other["ruleset"], other["choices"] > 0, other["kinds"]) == ("beginner", True, [])


def false_alarms(known, players, generator):
    """How many unbiased players are told of a blind spot, after 300 tables of each pack."""
    tables, totals = [], defaultdict(lambda: [0, 0, 0])
    for key, pack in known.items():
        for _ in range(300):
            dealt = generator.sample(pack.rules.cards, pack.ruleset.rules.table)
            sets = [key + kind_of(each, pack.rules.match) for each in find_sets(pack.rules, dealt)]
            if len(set(sets)) > 1:
                tables.append(sets)
                for label in sorted(set(sets)):
                    share = sets.count(label) / len(sets)
                    totals[label] = list(map(add, totals[label], [1, share, share * (1 - share)]))
    rules, told = {key: pack.rules for key, pack in known.items()}, 0
    for _ in range(players):
        taken = Counter(map(generator.choice, tables))
        choices = {label: [n, taken[label], *rest] for label, (n, *rest) in totals.items()}
        found = blind_spots.findings_by_pack([choices], rules).values()
        assert any(each.kinds for each in found)
        told += any(each.blind_spots for each in found)
    return told


@pytest.mark.long
def test_playing_every_pack_keeps_false_alarms_under_one_in_two_hundred(db):
    assert len(packs()) > 6
    assert false_alarms(packs(), 800, random.Random(0)) < 800 / 200


@pytest.mark.long
def test_a_game_that_does_not_replay_holds_up_no_other(api, clock):
    ada, bob = api("ada"), api("bob")
    sound, damaged = (contest(clock, [ada, bob], [8, 8]) for _ in range(2))
    Move.objects.filter(game=damaged, type="claim").update(outcome="wrong")
    study_new_games()
    assert not Result.objects.filter(choices__isnull=True).exists()
    assert {each.game_id for each in Result.objects.exclude(choices="{}")} == {sound}
