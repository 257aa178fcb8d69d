from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.cards import PROPERTIES
from games.rules.dealing import make_deck
from games.rules.errors import RulesError
from games.rules.figures import count_sets
from games.rules.keys import KEYS
from games.rules.ruleset import Rules
from games.rules.validation import validate_rules
from tests.support.table import BUILT_IN, rules_of

BIGGEST = {name: list(values) for name, values in PROPERTIES.items()}
FIVE = {"orientation": BIGGEST["orientation"]}
ONE_OF_EACH = {"color": ["red"], "shape": ["oval"], "shading": ["solid"], "number": ["one"]}


@pytest.mark.parametrize(
    ("keys", "field", "words"),
    [
        ({"tabel": 12}, "tabel", "Did you mean table?"),
        ({"set_size": 2}, "set_size", "Fewer than three cards always match"),
        ({"table": "12"}, "table", "whole number"),
        ({"table": True}, "table", "whole number"),
        ({"table": None}, "table", "whole number"),
        ({"penalty": -1}, "penalty", "from 0 to 100"),
        ({"time_limit": 10**30}, "time_limit", "whole number"),
        ({"extra_cards": "free"}, "extra_cards", "auto, agreed or paid"),
        ({"min_players": 3, "max_players": 2}, "min_players", "more than the most"),
        ({"pack": {"color": ["blue"]}}, "pack", "“blue” is no color"),
        ({"pack": {"size": ["big"]}}, "pack", "not a property"),
        ({"pack": {"color": []}}, "pack", "one or more"),
        ({"pack": {"color": ["red", "red"]}}, "pack", "twice"),
        ({"pack": ONE_OF_EACH}, "pack", "no set"),
        ({"colour": ["red"]}, "colour", "Did you mean color, inside pack?"),
        ({"table": 12, "Table": 15}, "table", "given twice"),
        ({"pack": {"number": [-1]}}, "pack", "is no number"),
        ({"hints": "yes"}, "hints", "true or false"),
        ({"table": 2}, "table", "smaller than a set"),
        ({"match": "paired"}, "pack", "needs 1, 2 or 4 values. Colour has 3. Shape has 3."),
        ({"match": "ultra", "pack": BIGGEST}, "pack", "needs 1 or 3 values"),
        ({"match": "ghost", "set_size": 3}, "set_size", "a set has 6 cards"),
        ({"match": "ultra", "purity": "pure"}, "purity", "Only standard and paired"),
        ({"match": "ghost", "table": 81}, "table", "24 cards at most"),
        ({"set_size": 4}, "pack", "no set of 4"),
        ({"pack": BIGGEST, "table": 700}, "table", "81 cards at most"),
        ({"pack": BIGGEST, "set_size": 4, "purity": "pure"}, "pack", "could outgrow 64 cards"),
        ({"pack": BIGGEST, "purity": "pure"}, "pack", "could outgrow 81 cards"),
        ({"pack": FIVE, "purity": "pure", "chain": 1}, "chain", "could outgrow 81 cards"),
        ({"pack": {"table": 9}}, "pack", "not part of the pack"),
        ({"pack": {"colur": ["red"]}}, "pack", "Did you mean color?"),
        ({"play": "memory", "pack": FIVE}, "pack_size", "81 cards at most"),
        ({"play": "memory", "table": 12}, "table", "no meaning when play is memory"),
        ({"play": "memory", "turn_seconds": 1, "time_limit": 9000}, "time_limit", "2,000 turns"),
        ({"chain": 2}, "chain", "shares exactly 2 cards"),
        ({"chain": 3}, "chain", "2 cards at most"),
        ({"play": "puzzle", "penalty": 1}, "penalty", "no meaning when play is puzzle"),
        ({"sets": 6}, "sets", "no meaning when play is race"),
        ({"play": "puzzle", "sets": 15}, "sets", "No table of 12 cards with exactly 15 sets"),
        ({"play": "puzzle", "table": 27, "sets": 1}, "sets", "No table"),
        ({"play": "puzzle", "match": "ghost", "table": 20}, "table", "14 cards at most"),
        ({"pack_size": 82}, "pack_size", "only 81 cards"),
        ({"pack_size": 9}, "table", "larger than the pack"),
    ],
)
def test_rules_that_cannot_work_are_refused_by_field(keys, field, words):
    with pytest.raises(RulesError) as refusal:
        validate_rules(keys)
    assert words in refusal.value.fields[field]


anything = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 90) | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["color", "x"]), inner),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from(list(KEYS)), anything, max_size=3))
def test_any_input_is_refused_by_key_or_can_be_dealt(keys):
    refusal = None
    try:
        rules = validate_rules(keys)
    except RulesError as error:
        refusal = error.fields
    if refusal:
        assert set(refusal) <= set(KEYS)
    else:
        assert sorted(make_deck(rules, Random(0))) == list(rules.cards)


@pytest.mark.parametrize("slug", BUILT_IN)
def test_the_keys_in_force_give_the_same_rules_again(slug):
    rules = rules_of(slug)
    assert validate_rules(rules.to_keys()) == Rules.from_keys(rules.to_keys()) == rules


def test_a_property_left_out_has_its_first_three_values():
    rules = validate_rules({"pack": {"color": ["brown", "red"], "orientation": ["diagonal"]}})
    assert (len(rules.cards), rules.cards[0], rules.cards[-1]) == (54, "00002", "32222")


@pytest.mark.parametrize(
    ("deck", "words"), [(["0000", "0000"], "twice"), (["0003"], "not a card of this pack")]
)
def test_a_given_deck_must_come_from_the_pack(deck, words):
    with pytest.raises(RulesError, match=words):
        make_deck(Rules(), Random(0), deck)


def test_keys_and_values_are_read_as_people_spell_them():
    typed = {
        "Set Size": 3,
        "extraCards": "Paid",
        "PACK": {"Colours": "Red, GREEN, purple", "fill": ["Striped"], "number": [1, "2", "Three"]},
    }
    assert validate_rules(typed) == validate_rules(
        {"extra_cards": "paid", "pack": {"shading": ["shaded"]}}
    )


def test_another_way_of_playing_drops_the_inherited_keys_that_it_lacks():
    assert rules_of("tabletop", play="puzzle") == rules_of("puzzle")


@pytest.mark.parametrize("name", list(PROPERTIES)[:4])
@pytest.mark.parametrize("value", range(3))
def test_each_of_the_twelve_thirds_is_a_beginners_pack(name, value):
    rules = rules_of("beginner", pack={name: [PROPERTIES[name][value]]})
    assert (len(rules.cards), count_sets(rules)) == (27, 117)
