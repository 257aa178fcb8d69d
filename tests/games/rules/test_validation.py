import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.keys import KEYS
from games.rules.ruleset import Rules
from games.rules.validation import RulesError, validate_deck, validate_rules
from tests.support.table import BUILT_IN, rules_of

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
        ({"min_players": 3, "max_players": 2}, "min_players", "more than max_players"),
        ({"pack": {"color": ["blue"]}}, "pack", "“blue” is no color"),
        ({"pack": {"size": ["big"]}}, "pack", "not a property"),
        ({"pack": {"color": []}}, "pack", "one or more"),
        ({"pack": {"color": ["red", "red"]}}, "pack", "twice"),
        ({"pack": ONE_OF_EACH}, "pack", "no set"),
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
def test_any_input_gives_rules_or_a_reason(keys):
    try:
        outcome = validate_rules(keys)
    except RulesError as error:
        outcome = error.fields
    assert outcome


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
        validate_deck(Rules(), deck)
