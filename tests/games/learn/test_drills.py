import json
import random
from collections import Counter
from io import BytesIO
from zipfile import ZipFile

import pytest

from accounts.data import archive, delete_account
from accounts.models import Scope, User
from games.learn import drills
from games.learn.exercises import GENERAL, drills_for
from games.learn.kinds import KINDS, example_of, kind_of
from games.learn.models import Drill
from games.learn.packs import packs
from games.rules.matching import find_sets
from tests.support.cards import all_sets, first_non_set, first_set, is_set, matches, sets_in
from tests.support.clients import PASSWORD, text_of
from tests.support.inprocess import browser


def step(player, slug, action, cards=None):
    return player.post(f"drills/{slug}/{action}/", cards and {"cards": cards}).json()


def rush(player, clock, sets):
    state = step(player, "rush", "start")
    for _ in range(sets):
        clock.shift(2)
        state = step(player, "rush", "claim", first_set(state["table"]))
    clock.shift(180)


def third_cards(state):
    """The right choice, and a wrong one."""
    ordered = sorted(state["table"], key=lambda card: is_set([*state["given"], card]))
    return ordered[-1:], ordered[:1]


@pytest.mark.parametrize("kind", KINDS)
def test_a_drills_table_holds_one_set_of_its_kind(kind):
    assert (is_set(example_of(kind)), kind_of(example_of(kind))) == (True, kind)
    for seed in range(10):
        table = drills.table_for(kind, random.Random(seed))
        assert (len(set(table)), list(map(kind_of, sets_in(table)))) == (9, [kind])


@pytest.mark.long
def test_every_kind_of_every_pack_has_a_name_of_its_own_and_is_dealt_from_that_pack(db):
    generator = random.Random(0)
    for pack in packs().values():
        rules, exercises = pack.rules, drills_for(pack)
        assert len({each.name for each in exercises}) == len(exercises) > 1
        for each in exercises:
            table = each.deal(0, generator)
            assert len(table) > rules.set_size
            assert set(table) <= set(rules.cards)
            assert [kind_of(cards, rules.match) for cards in all_sets(rules, table)] == [each.kind]
            assert matches(rules, each.example)
        dealt = generator.sample(rules.cards, min(rules.pack_size, 27))
        assert {kind_of(cards, rules.match) for cards in find_sets(rules, dealt)} <= set(pack.kinds)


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


def test_the_released_function_still_answers(api):
    ada = User.objects.get(pk=api("ada").id)
    table = drills.start(ada, "0011").table
    assert drills.answer(ada, "0011", ["x"]) is None
    assert drills.answer(ada, "0011", first_set(table))["valid"] is True
    assert drills.answer(ada, "0011", None)["times_ms"][1] == 60_000


def test_the_tables_of_a_rush_get_harder():
    generator, hardness = random.Random(0), []
    for found in range(40):
        table = GENERAL["rush"].deal(found, generator)
        [cards] = sets_in(table)
        hardness.append((len(table), kind_of(cards).count("1")))
    assert (hardness[0], hardness[-1], sorted(hardness)) == ((6, 1), (12, 4), hardness)


def test_a_rush_lasts_three_minutes_less_its_costs(api, clock):
    ada = api("ada")
    state = step(ada, "rush", "start")
    clock.shift(20)
    wrong = step(ada, "rush", "claim", first_non_set(state["table"]))
    assert (wrong["valid"], wrong["left_ms"], " and " in wrong["reason"]) == (False, 155_000, True)
    assert step(ada, "rush", "claim", first_set(state["table"]))["score"] == 1
    shown = step(ada, "rush", "show")
    assert (is_set(shown["set"]), shown["left_ms"], shown["score"]) == (True, 145_000, 1)
    assert step(ada, "rush", "show")["code"] == "no_table"
    table = step(ada, "rush", "next")["table"]
    clock.shift(144)
    assert ada.get("drills/rush/").json()["running"]["table"] == table
    assert step(ada, "rush", "start").items() >= {"table": table, "left_ms": 1000}.items()
    clock.shift(1)
    assert step(ada, "rush", "claim", first_set(table))["code"] == "not_running"
    assert step(ada, "rush", "next")["code"] == "not_running"
    assert [(run["score"], run["wrong"]) for run in ada.all("drills/rush/runs/")] == [(1, 1)]


def test_setting_the_clock_back_buys_no_time(api, clock):
    ada = api("ada")
    table = step(ada, "rush", "start")["table"]
    clock.shift(-600)
    assert step(ada, "rush", "claim", first_set(table))["code"] == "not_running"


def test_only_beating_an_earlier_best_is_a_new_best(api, clock):
    ada, page, said = api("ada"), browser("ada"), []
    for sets in (1, 2, 2, 1):
        rush(ada, clock, sets)
        said.append("New best!" in text_of(page.get("/drills/rush/")))
    assert said == [False, True, False, False]
    assert "Your best is 2 sets." in page.get("/drills/rush/").text
    assert "Best: <strong>2 sets" in page.get("/drills/").text
    first = ada.get("drills/").json()["results"][0]
    assert first.items() >= {"slug": "rush", "measure": "sets", "runs": 4, "best": 2}.items()
    assert api("bob").get("drills/rush/").json()["best"] is None


def test_a_rush_with_no_set_is_not_shown_as_a_best(api, clock):
    rush(api("ada"), clock, 0)
    assert "Best:" not in text_of(browser("ada").get("/drills/"))
    result = browser("ada").get("/drills/rush/").text
    assert ("0 sets" in result, "a best to beat" in result) == (True, False)


def test_stopping_keeps_a_rush_and_drops_any_other_run(api):
    ada = api("ada")
    step(ada, "rush", "claim", first_set(step(ada, "rush", "start")["table"]))
    step(ada, "third-card", "claim", third_cards(step(ada, "third-card", "start"))[0])
    for slug in GENERAL:
        assert ada.post(f"drills/{slug}/stop/").status_code == 204
    assert list(Drill.objects.exclude(finished_at=None)) == [Drill.objects.get(kind="rush")]
    assert Drill.objects.count() == 1


def test_a_third_card_cannot_be_told_from_its_choices_alone():
    generator, guessed = random.Random(0), 0
    for turn in range(200):
        first, second, *choices = table = GENERAL["third-card"].deal(turn % 20, generator)
        [right] = [card for card in choices if is_set([first, second, card])]
        assert len(set(table)) == 8
        usual = Counter(value for card in choices for value in enumerate(card))
        guessed += right == max(choices, key=lambda card: sum(map(usual.get, enumerate(card))))
    assert guessed / 200 < 1 / 4


def test_third_card_is_twenty_picks_and_explains_a_wrong_one(api, clock):
    ada = api("ada")
    state = step(ada, "third-card", "start")
    assert step(ada, "third-card", "claim", state["given"][:1])["code"] == "not_on_table"
    assert step(ada, "third-card", "claim", state["table"][:2])["code"] == "bad_cards"
    wrong = step(ada, "third-card", "claim", third_cards(state)[1])
    assert (wrong["valid"], wrong["table"], ":" in wrong["reason"]) == (False, state["table"], True)
    while not state["finished"]:
        clock.shift(1)
        state = step(ada, "third-card", "claim", third_cards(state)[0])
    assert (state["times_ms"], state["score"]) == ([6000, *[1000] * 19], 1250)


def test_a_drill_of_another_pack_takes_that_packs_sets(api):
    ada, rules = api("ada"), next(p.rules for p in packs().values() if p.ruleset.slug == "quads")
    [cards] = all_sets(rules, step(ada, "quads-2201", "start")["table"])
    assert step(ada, "quads-2201", "claim", list(cards))["valid"] is True


@pytest.mark.parametrize("slug", ["0000", "quads-1111", "quads-2000", "ghost-1111", "classic-1111"])
def test_there_is_no_drill_for_a_kind_that_its_pack_lacks(api, client, slug):
    assert api("ada").post(f"drills/{slug}/start/").status_code == 404
    assert client.get(f"/drills/{slug}/").status_code == 404


def test_the_api_wants_a_scope_and_well_formed_cards(api):
    assert api().post("drills/rush/start/").status_code == 401
    assert api().get("drills/rush/runs/").status_code == 401
    assert api("bob", [Scope.READ]).post("drills/rush/start/").status_code == 403
    for cards in ("0000", ["0000"] * 5, [None], ["0" * 6]):
        assert api("ada").post("drills/rush/claim/", {"cards": cards}).status_code == 400


def test_a_guests_rush_is_handed_over_downloaded_and_deleted(client, clock, db):
    table = client.post("/drills/rush/step/", {"action": "start"}).json()["table"]
    client.post("/drills/rush/step/", {"action": "claim", "card": first_set(table)})
    clock.shift(200)
    ada = User.objects.create_user("ada", password=PASSWORD)
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    [run] = json.loads(ZipFile(BytesIO(b"".join(archive(ada)))).read("drills.json"))
    assert (run["kind"], run["score"], run["finished_at"]) == ("rush", 1, "2031-03-04T12:03:00Z")
    delete_account(ada)
    assert not Drill.objects.exists()
