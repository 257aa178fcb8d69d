"""A tutorial for any ruleset: its steps, as the page shows them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Any, Final, TypeAlias

from msgspec.structs import replace

from games.rules.cards import PROPERTY_NAMES, Card, value_name
from games.rules.explain import property_label
from games.rules.matching import find_sets, is_set
from games.rules.patterns import Pattern, differing, in_ultra_pairs, patterns
from games.rules.ruleset import Rules
from games.rules.words import either, spelled

# Its stage and question, the cards that are `given`, those to pick from, and how many to pick.
Step: TypeAlias = dict[str, Any]

_A_TABLE: Final = 50
_WAYS: Final = {
    "standard": "all the same or all different",
    "paired": "all the same, all different, or two and two",
    "ultra": "such that both pairs need the same card",
    "ghost": "all the same or all different in the cards that the three pairs need",
}


def make_tutorial(rules: Rules, generator: Random) -> list[Step]:
    """Empty for a pack whose sets are too rare to come across."""
    if not (found := _some_sets(rules)):
        return []
    sets = generator.sample(found, len(found))
    easy_first = sorted(sets, key=lambda cards: len(differing(cards)))
    return [
        *_one_property_at_a_time(rules, easy_first),
        *_set_or_not(rules, sets, generator),
        *_pure_or_not(rules, generator),
        *_missing_cards(rules, sets, generator),
        *_small_tables(rules, sets, generator),
    ]


@lru_cache(maxsize=64)
def _some_sets(rules: Rules) -> list[tuple[Card, ...]]:
    generator, size = Random(1), min(rules.pack_size, rules.largest_table)  # noqa: S311
    tables = [
        generator.sample(rules.cards, size) for _ in range(8 if size < rules.pack_size else 1)
    ]
    # Cards that differ in one property alone make the plainest sets, and chance seldom deals them.
    for one in generator.sample(rules.cards, min(3, rules.pack_size)):
        near = [(card, set(differing([card, one]))) for card in rules.cards]
        tables += [[card for card, names in near if names <= {n}] for n in rules.varied_properties]
    sets = sorted({each for table in tables for each in islice(find_sets(rules, table), _A_TABLE)})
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
                # The dark theme has its own names for colours.
                values = either([value_name(name, digit) for digit in rules.pack[at]])
                subject = f"{label} ({values})" if name in ("shape", "shading") else label
                question = f"The {subject} must be {_WAYS[rules.match]}. Which card fits?"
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


def _pure_or_not(rules: Rules, generator: Random) -> Iterator[Step]:
    if rules.purity != "any":
        opposite = replace(rules, purity="impure" if rules.purity == "pure" else "pure")
        question = f"Only {rules.purity} sets count here. Is this one?"
        for sets in filter(None, (_some_sets(opposite), _some_sets(rules))):
            yield _step("Pure sets differ in one property", question, generator.choice(sets), [], 0)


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
