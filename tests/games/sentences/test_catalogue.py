"""The rules say nothing that is not in the catalogue, and all of the catalogue can be said."""

import ast
import copy
import inspect
import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.rules import describe, figures, room
from games.rules.by_property import by_property
from games.rules.cards import PROPERTIES
from games.rules.explain import card_name, why_not_a_set
from games.rules.ruleset import Rules
from games.sentences import cards, refusals
from games.sentences.parts import in_parts, text_fields
from games.sentences.sentence import CATALOGUE, Sentence, from_stored, to_stored
from tests.support.languages import GERMAN_CARDS, SHOUTING, reading
from tests.support.playthroughs import play_at_random
from tests.support.table import BUILT_IN, Table, rules_of

A_CARD = {"color": "red", "shape": "oval", "shading": "open", "number": "two"}
# A value for each parameter that is not a number, by its name or by its sentence and name.
EXAMPLES = {
    **A_CARD,
    **dict.fromkeys("typed error command key meant play field given true card reason".split(), "X"),
    **dict.fromkeys(["known", "plays", "choices", "sentences"], ("X", "Y", "Z")),
    **dict.fromkeys(["properties", "same", "different", "paired"], ("color", "shape")),
    **dict.fromkeys(["first", "last", "missing"], A_CARD),
    **dict.fromkeys(["needed", "sizes"], (1, 3)),
    "name": "color",
    "value": "red",
    "values": ["red", "red", "green"],
    "orientation": "diagonal",
    "faults": {"shape": ["oval", "oval", "diamond"], "number": ["one", "one", "two"]},
    "found": {"color": 4},
    "match": "standard",
    "purity": "pure",
    "pattern": "diverse",
    "fines": "failure",
    "kind": "hint",
    ("missing_cards_fit", "missing"): [A_CARD] * 3,
}


def example(code, count):
    return {
        name: count
        if each.annotation in (int, bool)
        else EXAMPLES.get((code, name), EXAMPLES[name])
        for name, each in inspect.signature(CATALOGUE[code]).parameters.items()
    }


def assert_translatable(text):
    assert isinstance(text, Sentence), text
    assert not re.search(r"%\(|\||^$", text)
    assert from_stored(to_stored(text)) == text
    with reading(SHOUTING):
        shouted = str(text)
    assert shouted.upper() == text.upper()
    # Only what came in as a parameter may have escaped translation.
    assert all(word in json.dumps(text.params) for word in re.findall("[a-z]+", shouted)), shouted


@pytest.mark.parametrize("count", [1, 3])
def test_every_sentence_renders_wholly_from_translated_messages(count):
    assert len(CATALOGUE) > 150
    for code, words in CATALOGUE.items():
        parameters = inspect.signature(words).parameters.values()
        assert all(each.kind is each.KEYWORD_ONLY for each in parameters), code
        assert_translatable(Sentence(code, example(code, count)))


def prose_in(source):
    """The strings with several words, but for docstrings and constants marked for translation."""
    nodes = list(ast.walk(ast.parse(source)))
    allowed = [node.value for node in nodes if isinstance(node, ast.Expr)]
    for node in nodes:
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "gettext_noop":
            allowed += node.args
    return [
        node.value
        for node in nodes
        if isinstance(node, ast.Constant) and node not in allowed
        if re.search(r"[A-Za-z] [a-z]| [a-z]+\.", str(node.value))
    ]


def test_the_rules_hold_no_sentence_of_their_own():
    assert prose_in('raise Refused("late", f"{name} was first.")') == [" was first."]
    # The schemas are for programmers.
    paths = [each for each in Path(room.__file__).parent.glob("*.py") if each.stem != "schemas"]
    found = [text for path in paths for text in prose_in(path.read_text())]
    assert found == []


@pytest.mark.parametrize("slug", BUILT_IN)
def test_all_that_is_said_of_a_built_in_ruleset_can_be_translated(slug):
    keys = rules_of(slug)
    examples = [*figures.example_sets(keys), *figures.near_misses(keys)]
    findings = [each for shown in examples for each in by_property(keys, shown.cards)]
    for text in (
        describe.what_a_set_is(keys),
        *describe.how_to_play(keys),
        *(each.reason for each in [*examples, *figures.chain_examples(keys)]),
        *(each.words for each in findings),
    ):
        assert_translatable(text)


@pytest.mark.parametrize("slug", BUILT_IN)
def test_so_can_every_verdict_in_a_game_of_it(slug, monkeypatch):
    verdicts, apply = [], Table.apply

    def listen(*arguments):
        verdicts.append(apply(*arguments))
        return verdicts[-1]

    monkeypatch.setattr(Table, "apply", listen)
    play_at_random(slug, 3)
    reasons = [each.detail for each in verdicts if each.outcome != "ok"]
    assert reasons
    for reason in reasons:
        assert_translatable(reason)


def test_every_property_and_value_has_a_word():
    for name, values in PROPERTIES.items():
        assert cards.property_name(name) == name.replace("color", "colour")
        assert [cards.value_word(value=value) for value in values] == list(values)


@pytest.mark.parametrize(
    ("card", "name"),
    [
        ("0010", "ein rotes gestreiftes Oval"),
        ("0110", "eine rote gestreifte Raute"),
        ("0011", "zwei rote gestreifte Ovale"),
    ],
)
def test_a_card_name_can_agree_in_gender_and_number(card, name):
    with reading(GERMAN_CARDS):
        assert str(card_name(card)) == name


def test_a_colour_is_a_part_of_its_own_in_the_form_that_the_sentence_needs():
    with reading(GERMAN_CARDS):
        assert in_parts(card_name("0010")) == [
            ["ein ", {"color": 0, "form": 1, "word": "rotes"}, " gestreiftes Oval"]
        ]


def test_parts_follow_the_sentences_and_not_what_a_name_looks_like():
    _, reason = why_not_a_set(Rules(), ["0000", "0010", "0101"])
    assert in_parts(reason) == [
        ["Shape: two ovals and one diamond. "],
        ["Shading: two solid and one shaded. "],
        ["Number: 1, 1 and 2."],
    ]
    late = refusals.somebody_was_first(name="Dr. red")
    assert text_fields(late, "detail") == {"detail": "Dr. red was first."}


def test_a_sentence_is_its_english_whatever_the_language_it_was_made_in():
    with reading(SHOUTING):
        full = refusals.game_full(most=2)
        assert (str(full), f"{full}") == ("THIS GAME IS FOR 2 PLAYERS.",) * 2
    for same in (full, copy.deepcopy(full), pickle.loads(pickle.dumps(full))):
        assert same == str(same) == "This game is for 2 players."
        assert (same.code, same.params) == ("game_full", {"most": 2})


@pytest.mark.processes
def test_the_rules_speak_english_without_django():
    code = (
        "import sys; from games.rules.explain import card_name;"
        "print(card_name('0211'), 'django' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed == "two shaded red squiggles False\n"
