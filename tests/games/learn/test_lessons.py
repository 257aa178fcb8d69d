import json
import random
import re

import pytest

from games.learn.review import review_of
from games.learn.tutorial import make_tutorial
from games.rules.by_property import by_property
from tests.support.cards import A_SET, ANOTHER_SET, NOT_A_SET, all_sets, matches
from tests.support.playthroughs import STORED
from tests.support.table import BUILT_IN, Table, rules_of

WITH_PAIRS = [slug for slug in BUILT_IN if rules_of(slug).match in ("ultra", "ghost")]


@pytest.mark.parametrize("slug", sorted(set(BUILT_IN) - set(WITH_PAIRS)))
def test_every_ruleset_without_pairs_has_a_tutorial_that_can_be_finished_and_is_explained_truly(
    slug,
):
    rules = rules_of(slug)
    steps = make_tutorial(rules, random.Random(0))
    has_purity = rules.purity != "any"
    stages = list(dict.fromkeys(step["stage"].partition(":")[0] for step in steps))
    assert stages == [
        "One property at a time",
        "Set or not?",
        *["Pure sets differ in one property"] * has_purity,
        "Pick the missing card",
        "A small table",
    ]
    assert 8 <= len(steps) - 2 * has_purity <= 13
    assert (
        sum(matches(rules, step["given"]) for step in steps if not step["picks"]) == 2 + has_purity
    )
    for step in steps:
        if step["picks"] > 1:
            assert all_sets(rules, step["choices"])
        groups = [[*step["given"], card] for card in step["choices"] if step["picks"] == 1]
        assert {matches(rules, cards) for cards in groups} in ({True, False}, set())
        for cards in groups:
            assert all(each.fits for each in by_property(rules, cards)) == matches(rules, cards)


def start_of(response):
    return json.loads(re.search(r'id="start"[^>]*>(.*?)</script>', response.text)[1])


def tabs_of(response):
    return {name: url for url, name in re.findall(r'href="([^"]+)"[^>]*>(\w+)</a>', response.text)}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("slug", "count"), [("ultra", 2), ("ghost", 3)])
@pytest.mark.long
def test_a_tutorial_of_pairs_starts_with_ordinary_sets_and_takes_help_away_slowly(
    slug, count, seed
):
    steps = make_tutorial(rules_of(slug), random.Random(seed))
    assert [len(step["given"]) + step["picks"] for step in steps] == [3] * 6 + [2 * count] * 6
    needs_hidden = [[pair[2] for pair in step["pairs"]].count(None) for step in steps[4:-1]]
    assert needs_hidden == [1, 1, 0, 0, 0, 1, count]
    assert [step["verdicts"][""]["valid"] for step in steps[6:8]] == [True, False]
    assert len(steps[-1]["choices"]) == 2 * count + 1
    for step in steps[6:9]:
        assert sum(len(set(values)) > 1 for values in zip(*step["given"], strict=True)) <= 3


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("slug", ["ultra", "ghost"])
@pytest.mark.parametrize(
    "keys",
    [{}, {"pack_size": 20}, {"pack": {"shading": ["solid"], "color": ["red"]}, "table": 9}],
    ids=["whole pack", "shortened pack", "nine cards"],
)
@pytest.mark.long
def test_all_that_a_tutorial_of_pairs_shows_is_true_and_its_hints_end_in_the_answer(
    slug, keys, seed
):
    rules, classic = rules_of(slug, **keys), rules_of()
    *questions, table = make_tutorial(rules, random.Random(seed))
    for step in [*questions, table]:
        shown = [*step["pairs"], *(pair for hint in step["hints"] for pair in hint["pairs"])]
        assert step["hints"]
        assert all(matches(classic, pair) for pair in shown if all(pair))
    assert questions
    for step in questions:
        taught = classic if len(step["given"]) == 2 else rules
        assert step["verdicts"]
        for picked, verdict in step["verdicts"].items():
            assert verdict["valid"] == matches(taught, [*step["given"], *picked.split()])
            assert verdict["valid"] == all(each["fits"] for each in verdict["explanation"])
        if step["picks"]:
            right = [card for card in step["choices"] if step["verdicts"][card]["valid"]]
            assert step["hints"][-1]["marked"] == right
    assert matches(rules, table["hints"][-1]["marked"])
    assert set(table["hints"][-1]["marked"]) < set(table["choices"])


@pytest.mark.parametrize("slug", ["classic", "ghost"])
def test_a_tutorial_is_dealt_afresh_unless_its_address_names_the_deal(client, db, slug):
    first = start_of(client.get(f"/learn/{slug}/"))
    assert start_of(client.get(f"/learn/{slug}/"))["steps"] != first["steps"]
    assert start_of(client.get(f"/learn/{slug}/", {"deal": first["deal"]})) == first


@pytest.mark.long
def test_every_ruleset_has_a_tutorial_and_a_checker_that_opens_on_a_set(client, db):
    for slug in BUILT_IN:
        rules = rules_of(slug)
        last = start_of(client.get(f"/learn/{slug}/"))["steps"][-1]
        assert matches(rules, last["hints"][-1]["marked"]), slug
        cards = start_of(client.get(f"/checker/{slug}/"))["cards"]
        check = client.post(f"/api/v1/rulesets/{slug}/check/", {"cards": cards}, "application/json")
        assert (matches(rules, cards), check.json()["valid"]) == (True, True), slug


def test_the_tabs_keep_the_variant_even_by_way_of_the_drills(client, db):
    page = client.get("/learn/quads/")
    for tab in ("Checker", "Drills", "Tutorial"):
        page = client.get(tabs_of(page)[tab])
        assert tabs_of(page)["Tutorial"] == "/learn/quads/"
        assert tabs_of(page)["Checker"] == "/checker/quads/"
    assert "/drills/quads-1000/?ruleset=quads" in client.get(tabs_of(page)["Drills"]).text


@pytest.mark.parametrize("slug", ["gone", "a/b", "\0"])
def test_a_drill_opens_though_the_variant_that_led_to_it_does_not_exist(client, db, slug):
    assert tabs_of(client.get("/drills/1111/", {"ruleset": slug}))["Checker"] == "/checker/"


def test_an_explanation_names_each_property(api):
    answer = api().post("rulesets/classic/check/", {"cards": ["0111", "1111", "2211"]}).json()
    assert [(each["fits"], each["words"]) for each in answer["explanation"]] == [
        (True, "Colour: all different (red, green and purple)."),
        (False, "Shape: two diamonds and one squiggle, which does not fit."),
        (True, "Shading: all the same (shaded)."),
        (True, "Number: all the same (two)."),
    ]


def test_a_review_has_the_sets_the_stalls_and_the_mistakes():
    table = Table()
    table.wait(4)
    table.claim(1, NOT_A_SET)
    table.wait(26)
    table.claim(0, A_SET)
    table.wait(2)
    table.claim(1, ANOTHER_SET)
    table.wait(9)
    table.send(0, "resign")
    review = review_of(table.record)
    assert [(each.name, each.at_ms) for each in review.taken] == [("ada", 30_000), ("bob", 32_000)]
    assert [(stall.took_ms, stall.move) for stall in review.stalls] == [
        (30_000, 2),
        (9000, 4),
        (2000, 3),
    ]
    assert all(stall.sets for stall in review.stalls)
    assert all(
        matches(table.rules, cards) and set(cards) <= set(s.table)
        for s in review.stalls
        for cards in s.sets
    )
    [mistake] = review.mistakes
    assert (mistake.name, list(mistake.cards), mistake.reason[:8]) == ("bob", NOT_A_SET, "Shading:")


@pytest.mark.parametrize("slug", BUILT_IN)
def test_every_rulesets_review_gives_each_mistake_a_reason(slug):
    record = json.loads((STORED / f"{slug}.json").read_text())
    reasons = [mistake.reason for mistake in review_of(record).mistakes]
    # With the cards face down, a miss is no mistake.
    moves = [] if record["rules"].get("face_down") else record["moves"]
    assert (len(reasons), all(reasons)) == (sum(m["outcome"] == "wrong" for m in moves), True)
