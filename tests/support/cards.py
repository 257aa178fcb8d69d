"""Cards by brute force, sharing no code with the rules under test."""

import json
from collections import Counter
from itertools import combinations, product
from pathlib import Path

# Published figures are from Donald Knuth's count of set-free hands, Henrik Warne's simulation of
# ten million games, and OEIS A090245. The rest were computed by brute force.
KNOWN = json.loads(Path(__file__).with_name("known_answers.json").read_text())

CLASSIC = ["".join(digits) for digits in product("012", repeat=4)]
TWENTY_WITHOUT_A_SET = KNOWN["boards"]["classic_20_cards_no_set"].split()
TWELVE_WITH_14_SETS = KNOWN["boards"]["classic_12_cards_14_sets"].split()

# In the opening table of the pack in code order.
A_SET = ["0000", "0001", "0002"]
ANOTHER_SET = ["0010", "0011", "0012"]
NOT_A_SET = ["0000", "0001", "0010"]


def is_set(cards):
    return all(len(set(column)) in (1, len(cards)) for column in zip(*cards, strict=True))


def face_up(table):
    return [card for card in table if card]


def sets_in(table, size=3):
    return [list(group) for group in combinations(face_up(table), size) if is_set(group)]


def first_set(table):
    return next((list(group) for group in combinations(face_up(table), 3) if is_set(group)), None)


def first_non_set(table):
    return next(list(group) for group in combinations(face_up(table), 3) if not is_set(group))


def third(pack, one, other):
    """The card of a pack with one or three values of each property that completes a pair."""
    return "".join(
        next(value for value in values if is_set([a, b, value]))
        for values, a, b in zip(pack, one, other, strict=True)
    )


def pairings(cards):
    if not cards:
        yield []
        return
    first, *rest = cards
    for partner in rest:
        for others in pairings([card for card in rest if card != partner]):
            yield [(first, partner), *others]


def matches(rules, cards):
    """Each kind of set, word for word as docs/rulesets.md defines it."""
    if rules.match in ("ultra", "ghost"):
        thirds = ([third(rules.pack, *pair) for pair in pairs] for pairs in pairings(list(cards)))
        return any(
            len(set(each)) == 1 if rules.match == "ultra" else is_set(each) for each in thirds
        )
    shapes = [sorted(Counter(column).values()) for column in zip(*cards, strict=True)]
    allowed = [[len(cards)], [1] * len(cards)] + ([[2, 2]] if rules.match == "paired" else [])
    differing = sum(len(shape) > 1 for shape in shapes)
    pure_enough = {"any": True, "pure": differing == 1, "impure": differing > 1}[rules.purity]
    return pure_enough and all(shape in allowed for shape in shapes)


def all_sets(rules, cards):
    return sorted(g for g in combinations(sorted(cards), rules.set_size) if matches(rules, g))
