"""Figures and examples for a ruleset. Each takes a bounded time, and is the same every time."""

from functools import lru_cache
from itertools import combinations, islice
from math import comb, factorial, perm, prod
from random import Random
from typing import Final, NamedTuple

from games.rules.cards import Card, cards_of
from games.rules.explain import why_a_set, why_not_a_set
from games.rules.matchers import matcher_for
from games.rules.matching import find_sets, is_set
from games.rules.patterns import completing_cards, differing, in_ultra_pairs
from games.rules.ruleset import Rules
from games.sentences import instructions

# How many groups of cards each may look at. One group takes about a microsecond.
COUNTING_EFFORT: Final = 12_000
SAMPLING_EFFORT: Final = 250_000
# A table is large enough when it has no set at most this often.
ACCEPTABLE_CHANCE: Final = 0.05


class Example(NamedTuple):
    cards: tuple[Card, ...]
    reason: str
    # Where a set is made of pairs, the cards that complete them.
    completing: list[Card]


@lru_cache(maxsize=256)
def count_sets(rules: Rules) -> int | None:
    """How many sets the pack holds. None if there is no formula and counting would be slow."""
    size, cards = rules.set_size, rules.pack_size
    if cards < len(cards_of(rules.pack)):
        if comb(cards, size - 1) > COUNTING_EFFORT:
            return None
        return sum(1 for _ in find_sets(rules, rules.cards))
    if rules.match == "ultra":
        # The other cards fall into pairs that a given card completes. Any two pairs will do.
        return cards * comb(cards // 2, 2)
    if rules.match == "ghost":
        # The six-card groups that add up to zero, by summing over the characters of (Z/3)^n.
        return (comb(cards, 6) + (cards - 1) * comb(cards // 3, 2)) // cards
    values = [len(digits) for digits in rules.pack]
    pure = sum(cards // count * comb(count, size) for count in values)
    if rules.match == "paired":
        # Any three cards have exactly one completion.
        every = comb(cards, 3) // 4
    else:
        every = (prod(count + perm(count, size) for count in values) - cards) // factorial(size)
    return {"any": every, "pure": pure, "impure": every - pure}[rules.purity]


def chance_of_no_set(rules: Rules, table: int) -> float:
    chances = _chances_of_no_set(rules)
    return chances[table] if table < len(chances) else 0


def suggested_table(rules: Rules) -> int:
    sizes = range(rules.set_size, min(rules.pack_size, rules.largest_table) + 1)
    return next((n for n in sizes if chance_of_no_set(rules, n) <= ACCEPTABLE_CHANCE), sizes[-1])


@lru_cache(maxsize=256)
def _chances_of_no_set(rules: Rules) -> list[float]:
    """The chance of no set for each size of table, estimated as Knuth sizes a search tree.

    Each trial deals only cards that make no set, and multiplies the chances of drawing such a card.
    That needs far fewer trials than dealing blindly, above all for small chances.
    """
    matcher, generator = matcher_for(rules), Random(0)  # noqa: S311
    cards, most = matcher.cards, min(rules.pack_size, rules.largest_table)
    totals, trials, effort = [0.0] * (most + 1), 0, 0
    while effort < SAMPLING_EFFORT:
        hand: list[int] = []
        barred, chance = 0, 1.0
        trials += 1
        while chance > 1e-6 and len(hand) < most and barred.bit_count() < len(cards):
            chance *= (len(cards) - barred.bit_count()) / (len(cards) - len(hand))
            totals[len(hand) + 1] += chance
            while barred & matcher.bit[card := generator.choice(cards)]:
                effort += 1
            barred |= matcher.bit[card]
            code = matcher.code[card]
            for others in combinations(hand, rules.set_size - 2):
                barred |= matcher.completions((*others, code))
            effort += 5 + comb(len(hand), rules.set_size - 2)
            hand.append(code)
    return [1.0] + [total / trials for total in totals[1:]]


@lru_cache(maxsize=256)
def example_sets(rules: Rules) -> list[Example]:
    """Up to three sets, from the one whose cards are most alike to the least."""
    generator = Random(1)  # noqa: S311
    by_kind = {}
    for _ in range(4):
        table = generator.sample(rules.cards, min(rules.pack_size, rules.largest_table))
        for cards in islice(find_sets(rules, table), 40):
            # Pure sets all differ in one property, so their kinds go by which.
            names = differing(cards)
            by_kind[names[0] if rules.purity == "pure" else str(len(names))] = tuple(sorted(cards))
        if len(by_kind) > 2:
            break
    chosen = [by_kind[kind] for kind in sorted(by_kind)]
    chosen = chosen[:2] + chosen[2:][-1:]
    if rules.match == "ultra":
        chosen = [in_ultra_pairs(rules.pack, cards) for cards in chosen]
    return [_example(rules, cards, why_a_set(rules, cards)) for cards in chosen]


def near_misses(rules: Rules) -> list[Example]:
    """Each example with one property of its last card changed."""
    misses = []
    for turn, example in enumerate(example_sets(rules)):
        *kept, last = example.cards
        neighbours = [card for card in rules.cards if len(differing([card, last])) == 1]
        groups = [(*kept, card) for card in neighbours if card not in kept]
        if wrong := [group for group in groups if not is_set(rules, group)]:
            cards = wrong[turn * 3 % len(wrong)]
            misses.append(_example(rules, cards, why_not_a_set(rules, cards)[1]))
    return misses


def _example(rules: Rules, cards: tuple[Card, ...], reason: str) -> Example:
    in_pairs = rules.match in ("ultra", "ghost")
    return Example(cards, reason, completing_cards(rules.pack, cards) if in_pairs else [])


def chain_examples(rules: Rules) -> list[Example]:
    """A set, one that may follow it, and one that may not."""
    if not rules.chain or not (examples := example_sets(rules)):
        return []
    last = examples[-1].cards
    rest = Random(2).sample(rules.cards, min(rules.pack_size, rules.largest_table))  # noqa: S311
    rest = [card for card in rest if card not in last]
    shown = {
        instructions.chain_example_last(): last,
        instructions.chain_example_follows(cards=rules.chain): next(
            find_sets(rules, rest, last), ()
        ),
        instructions.chain_example_breaks(): next(find_sets(rules, rest), ()),
    }
    return [Example(cards, reason, []) for reason, cards in shown.items() if cards]
