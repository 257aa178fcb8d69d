import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import figures
from games.rules.explain import why_not_a_set
from games.rules.matching import cards_until_a_set, find_sets, has_set, is_set
from games.rules.ruleset import SET_SIZES, Rules
from tests.support.cards import CLASSIC, KNOWN, all_sets, matches
from tests.support.kinds import long
from tests.support.table import BUILT_IN, rules_of

CARDS_AND_SETS = {
    "classic": (81, 1080),
    "tabletop": (81, 1080),
    "solitaire": (81, 1080),
    "sprint": (81, 1080),
    "beginner": (27, 117),
    "tiny": (9, 12),
    "five-properties": (243, 9801),
    "mixed": (24, 80),
    "quads": (64, 10_416),
    "quads-strict": (64, 912),
    "quads-256": (256, 690_880),
    "chain": (81, 1080),
    "ultra": (81, 63_180),
    "puzzle": (81, 1080),
    "puzzle-basic": (27, 117),
    "puzzle-quads": (64, 10_416),
    "consetration": (27, 27),
    "consetration-impure": (27, 90),
    "consetration-wild": (27, 117),
    "consetration-hero": (54, 54),
    "consetration-solo": (27, 27),
}


@pytest.mark.parametrize("example", KNOWN["examples"])
def test_the_known_examples(example):
    assert is_set(rules_of(example["ruleset"]), example["cards"]) is example["valid"]


@pytest.mark.parametrize("slug", [long(s) if s == "quads-256" else s for s in CARDS_AND_SETS])
def test_the_known_counts_by_formula_and_by_search(slug):
    rules = rules_of(slug)
    assert (len(rules.cards), figures.count_sets(rules)) == CARDS_AND_SETS[slug]
    assert sum(1 for _ in find_sets(rules, rules.cards)) == CARDS_AND_SETS[slug][1]


@pytest.mark.parametrize(("slug", "known"), KNOWN["sets_by_number_of_differing_properties"].items())
def test_the_known_sets_of_each_kind(slug, known):
    rules = rules_of(slug)
    kinds = Counter(
        sum(len(set(column)) > 1 for column in zip(*found, strict=True))
        for found in find_sets(rules, rules.cards)
    )
    assert [count for _, count in sorted(kinds.items())] == known


@pytest.mark.parametrize(
    ("board", "slug", "keys", "sets"),
    [
        ("classic_20_cards_no_set", "classic", {}, 0),
        ("classic_12_cards_14_sets", "classic", {}, 14),
        ("beginner_9_cards_no_set", "beginner", {}, 0),
        ("five_properties_45_cards_no_set", "five-properties", {}, 0),
        ("quads_9_cards_no_set", "quads", {}, 0),
        ("quads_strict_28_cards_no_set", "quads-strict", {}, 0),
        ("consetration_9_cards_no_pure_set_4_impure", "classic", {"purity": "pure"}, 0),
        ("consetration_9_cards_no_pure_set_4_impure", "classic", {"purity": "impure"}, 4),
    ],
)
def test_the_known_boards(board, slug, keys, sets):
    assert len(list(find_sets(rules_of(slug, **keys), KNOWN["boards"][board].split()))) == sets


@pytest.mark.parametrize(("slug", "known"), KNOWN["chance_of_no_set_in_fresh_cards"].items())
def test_the_estimated_chance_of_no_set_is_near_the_known_one(slug, known):
    for table, chance in known.items():
        estimate = figures.chance_of_no_set(rules_of(slug), int(table))
        assert estimate == pytest.approx(chance, rel=0.02 if chance > 0.01 else 0.1)


def test_dealt_cards_hold_no_set_as_often_as_knuth_counted():
    generator, deals = random.Random(12), 20_000
    chance = KNOWN["chance_of_no_set_in_fresh_cards"]["classic"]["12"]
    without = sum(not has_set(Rules(), generator.sample(CLASSIC, 12)) for _ in range(deals))
    assert without == pytest.approx(chance * deals, abs=3 * (chance * deals) ** 0.5)


@pytest.mark.parametrize(("slug", "table"), [("classic", 12), ("quads", 9), ("ghost", 10)])
def test_the_suggested_table(slug, table):
    assert figures.suggested_table(rules_of(slug)) == table


def test_the_same_card_three_times_is_no_set():
    assert not is_set(Rules(), ["0000"] * 3)


@st.composite
def any_rules(draw, most_cards=768):
    match = draw(st.sampled_from(list(SET_SIZES)))
    counts = {"standard": [3, 4, 2, 1], "paired": [4, 2, 1]}.get(match, [3, 1])
    pack, cards = [], 1
    for digits in ["0123"] * 4 + ["012"] * draw(st.booleans()):
        fitting = [
            count for count in counts if count <= len(digits) and cards * count <= most_cards
        ]
        count = draw(st.sampled_from(fitting))
        pack.append("".join(sorted(draw(st.permutations(digits))[:count])))
        cards *= count
    purities = ["any", "pure", "impure"] if match in ("standard", "paired") else ["any"]
    return Rules(
        pack=tuple(pack),
        pack_size=draw(st.just(cards) | st.integers(1, cards)),
        match=match,
        set_size=(size := draw(st.sampled_from(SET_SIZES[match]))),
        purity=draw(st.sampled_from(purities)),
        chain=draw(st.integers(1, size - 1)),
    )


@pytest.mark.parametrize("examples", [50, long(250)])
def test_the_finder_agrees_with_brute_force_on_any_rules(examples):
    settings(max_examples=examples)(given(any_rules(), st.integers())(check_the_finder))()


def check_the_finder(rules, seed):
    most = 9 if rules.match == "ghost" else 13
    table = random.Random(seed).sample(rules.cards, min(rules.pack_size, most))
    expected = all_sets(rules, table)
    assert sorted(tuple(sorted(cards)) for cards in find_sets(rules, table)) == expected
    needed = min((max(map(table.index, cards)) + 1 for cards in expected), default=None)
    assert cards_until_a_set(rules, table) == needed
    if len(table) >= rules.set_size:
        last, rest = table[: rules.set_size], table[rules.set_size :]
        assert is_set(rules, last) == matches(rules, last)
        chained = [cards for cards in expected if len(set(cards) & set(last)) == rules.chain]
        assert sorted(tuple(sorted(cards)) for cards in find_sets(rules, rest, last)) == chained


@given(any_rules(most_cards=32))
def test_the_formulas_agree_with_the_finder(rules):
    assert figures.count_sets(rules) == sum(1 for _ in find_sets(rules, rules.cards))


@pytest.mark.parametrize("slug", BUILT_IN)
def test_a_rulesets_examples_are_what_they_claim(slug):
    rules = rules_of(slug)
    assert {matches(rules, example.cards) for example in figures.example_sets(rules)} == {True}
    assert {matches(rules, example.cards) for example in figures.near_misses(rules)} == {False}


@pytest.mark.parametrize(
    ("slug", "claimed", "reason"),
    [
        ("classic", "2100 2101 2002", "Shape: two diamonds and one oval."),
        ("classic", "0020 0121 0212", "Shading: two open and one shaded."),
        ("classic", "0002 1002 2000", "Number: 1, 3 and 3."),
        (
            "classic",
            "0000 0101 1102",
            "Colour: two red and one green. Shape: two diamonds and one oval.",
        ),
        (
            "quads",
            "0000 0001 1002 2003",
            "Colour: two red, one green and one purple. That is a broken pair.",
        ),
        ("quads-strict", "0300 3300 2302 1302", "Number: 1, 1, 3 and 3. Pairs do not count here."),
        (
            "ultra",
            "0000 0001 1000 1101",
            "No pairing works. The first two need three solid red ovals; "
            "the last two, three solid green squiggles.",
        ),
        (
            "ghost",
            "0000 0001 0010 0011 0020 0121",
            "However they pair up, the three missing cards are no set. "
            "Shape: two ovals and one squiggle.",
        ),
        ("five-properties", "00000 00010 00021", "Orientation: two vertical and one horizontal."),
    ],
)
def test_a_wrong_claim_is_explained(slug, claimed, reason):
    assert not is_set(rules_of(slug), claimed.split())
    assert why_not_a_set(rules_of(slug), claimed.split()) == ("not_a_set", reason)


@pytest.mark.parametrize(
    ("purity", "claimed", "reason"),
    [
        ("pure", "0000 1001 2002", "A set, but not a pure one: it differs in colour and number."),
        ("impure", "0000 0001 0002", "A set, but a pure one: it differs only in number."),
    ],
)
def test_the_wrong_kind_of_set_is_explained(purity, claimed, reason):
    assert why_not_a_set(rules_of(purity=purity), claimed.split()) == ("wrong_purity", reason)
