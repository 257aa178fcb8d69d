import json
import random

import pytest

from games.learn.review import review_of
from games.learn.tutorial import make_tutorial
from games.rules.by_property import by_property
from tests.support.cards import A_SET, ANOTHER_SET, NOT_A_SET, all_sets, matches
from tests.support.playthroughs import STORED
from tests.support.table import BUILT_IN, Table, rules_of


@pytest.mark.parametrize("slug", BUILT_IN)
def test_every_ruleset_has_a_tutorial_that_can_be_finished_and_is_explained_truly(slug):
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
    assert (len(reasons), all(reasons)) == (
        sum(m["outcome"] == "wrong" for m in record["moves"]),
        True,
    )
