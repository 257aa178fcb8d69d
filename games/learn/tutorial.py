"""A tutorial for any ruleset: its steps, as the page shows them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, Final, TypeAlias

from games.rules.cards import PROPERTY_NAMES, Card
from games.rules.explain import property_label
from games.rules.matching import find_sets, is_set
from games.rules.patterns import Pattern, differing, in_ultra_pairs, patterns
from games.rules.ruleset import Rules
from games.rules.words import spelled

# Its stage and question, the cards that are `given`, those to pick from, and how many to pick.
Step: TypeAlias = dict[str, Any]

_SETS_WEIGHED: Final = 400
_WAYS: Final = {
    "standard": "all the same or all different",
    "paired": "all the same, all different, or two and two",
    "ultra": "such that the same card would complete both pairs",
    "ghost": "such that the cards which complete the three pairs make a set",
}


def make_tutorial(rules: Rules, generator: Random) -> list[Step]:
    """Empty for a pack whose sets are too rare to come across."""
    if not (sets := _some_sets(rules, generator)):
        return []
    easy_first = sorted(sets, key=lambda cards: len(differing(cards)))
    return [
        *_one_property_at_a_time(rules, easy_first),
        *_set_or_not(rules, sets, generator),
        *_missing_cards(rules, sets, generator),
        *_small_tables(rules, sets, generator),
    ]


def _some_sets(rules: Rules, generator: Random) -> list[tuple[Card, ...]]:
    found: set[tuple[Card, ...]] = set()
    for _ in range(8):
        table = generator.sample(rules.cards, min(rules.pack_size, rules.largest_table))
        found.update(islice(find_sets(rules, table), _SETS_WEIGHED // 8))
    sets = generator.sample(sorted(found), len(found))
    return [in_ultra_pairs(rules.pack, each) for each in sets] if rules.match == "ultra" else sets


def _one_property_at_a_time(rules: Rules, easy_first: Sequence[tuple[Card, ...]]) -> Iterator[Step]:
    wanted = [Pattern.DIVERSE, Pattern.UNIFORM, *[Pattern.PAIRED] * (rules.match == "paired")]
    for turn, name in enumerate(rules.varied_properties):
        at, label = PROPERTY_NAMES.index(name), property_label(name)
        fitting = sorted(
            easy_first, key=lambda cards: patterns(cards)[name] is not wanted[turn % len(wanted)]
        )
        for *given, last in fitting:
            variants = (last[:at] + digit + last[at + 1 :] for digit in rules.pack[at])
            choices = [card for card in variants if card in rules.cards and card not in given]
            if not all(is_set(rules, [*given, card]) for card in choices):
                question = (
                    f"The {label} must be {_WAYS[rules.match]}. Which card completes the set?"
                )
                yield _step(f"One property at a time: {label}", question, given, choices, 1)
                break


def _set_or_not(
    rules: Rules, sets: Sequence[tuple[Card, ...]], generator: Random
) -> Iterator[Step]:
    for is_true in generator.sample([True, True, False, False], 4):
        *given, last = generator.choice(sets)
        cards = [
            *given,
            *([last] if is_true else _decoys(rules, given, last, generator)[:1] or [last]),
        ]
        yield _step("Set or not?", "Check each property in turn. Are these a set?", cards, [], 0)


def _missing_cards(
    rules: Rules, sets: Sequence[tuple[Card, ...]], generator: Random
) -> Iterator[Step]:
    for _ in range(2):
        *given, last = generator.choice(sets)
        choices = sorted(
            [last, *_decoys(rules, given, last, generator)[:5]], key=lambda _: generator.random()
        )
        yield _step("Pick the missing card", "Which card makes these a set?", given, choices, 1)


def _small_tables(
    rules: Rules, sets: Sequence[tuple[Card, ...]], generator: Random
) -> Iterator[Step]:
    for extra in (3, 6) if rules.set_size == 3 else (2,):
        cards = generator.choice(sets)
        others = [card for card in rules.cards if card not in cards]
        table = [*cards, *generator.sample(others, min(extra, len(others)))]
        question = f"Find a set here, and pick its {spelled(rules.set_size)} cards."
        step = _step(
            "A small table", question, [], generator.sample(table, len(table)), rules.set_size
        )
        yield step | {"solution": cards}


def _decoys(rules: Rules, given: Sequence[Card], right: Card, generator: Random) -> list[Card]:
    """Cards that do not complete the set, the most like the right one first."""
    wrong = [
        card for card in rules.cards if card not in given and not is_set(rules, [*given, card])
    ]
    return sorted(wrong, key=lambda card: (len(differing([card, right])), generator.random()))


def _step(
    stage: str, question: str, given: Sequence[Card], choices: Sequence[Card], picks: int
) -> Step:
    return {
        "stage": stage,
        "question": question,
        "given": given,
        "choices": choices,
        "picks": picks,
    }
