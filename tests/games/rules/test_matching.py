import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.cards import cards_of
from games.rules.explain import why_not_a_set
from games.rules.matching import find_sets, has_set, is_set
from games.rules.ruleset import Rules
from tests.support import cards
from tests.support.cards import CLASSIC, KNOWN

CLASSIC_RULES = Rules()


@pytest.mark.parametrize("example", [e for e in KNOWN["examples"] if e["ruleset"] == "classic"])
def test_the_known_examples(example):
    assert is_set(CLASSIC_RULES, example["cards"]) is example["valid"]


def test_the_classic_pack_has_its_known_sets_of_each_kind():
    kinds = Counter(
        sum(len(set(column)) > 1 for column in zip(*found, strict=True))
        for found in find_sets(CLASSIC_RULES, CLASSIC_RULES.cards)
    )
    assert [kinds[n] for n in (1, 2, 3, 4)] == KNOWN["sets_by_number_of_differing_properties"][
        "classic"
    ]
    assert kinds.total() == 1080


def test_the_known_boards():
    assert not has_set(CLASSIC_RULES, cards.TWENTY_WITHOUT_A_SET)
    assert len(list(find_sets(CLASSIC_RULES, cards.TWELVE_WITH_14_SETS))) == 14


@pytest.mark.parametrize(("size", "deals"), [(12, 20_000), (15, 60_000)])
def test_fresh_cards_hold_no_set_as_often_as_knuth_counted(size, deals):
    generator = random.Random(size)
    chance = KNOWN["chance_of_no_set_in_fresh_cards"]["classic"][str(size)]
    without = sum(not has_set(CLASSIC_RULES, generator.sample(CLASSIC, size)) for _ in range(deals))
    assert without == pytest.approx(chance * deals, abs=3 * (chance * deals) ** 0.5)


def test_the_same_card_three_times_is_no_set():
    assert not is_set(CLASSIC_RULES, ["0000"] * 3)


values = st.sets(st.sampled_from("0123"), min_size=1).map(lambda chosen: "".join(sorted(chosen)))


@given(st.tuples(values, values, values, values), st.sampled_from([3, 4]), st.randoms())
def test_the_finder_agrees_with_brute_force_on_any_pack(pack, size, generator):
    whole = cards_of(pack)
    table = generator.sample(whole, min(len(whole), 16))
    found = find_sets(Rules(pack=pack, set_size=size), table)
    assert sorted(map(sorted, found)) == sorted(map(sorted, cards.sets_in(table, size)))


@pytest.mark.parametrize(
    ("claimed", "reason"),
    [
        ("2100 2101 2002", "Shape: two diamonds and one oval."),
        ("1000 0111 1222", "Colour: two green and one red."),
        ("0020 0121 0212", "Shading: two open and one shaded."),
        ("0002 1002 2000", "Number: two cards with three and one card with one."),
        ("0000 0101 1102", "Colour: two red and one green. Shape: two diamonds and one oval."),
    ],
)
def test_a_wrong_claim_is_explained(claimed, reason):
    assert why_not_a_set(claimed.split()) == reason
