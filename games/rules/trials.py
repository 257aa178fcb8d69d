"""Tries rules out on a few deals, always the same ones, to see whether they make a game."""

from math import comb
from random import Random
from typing import Final

from games.rules.cards import Card
from games.rules.matching import cards_until_a_set, find_sets, has_set
from games.rules.ruleset import Rules

# How many groups of cards a trial may look at: about a quarter of a second's work.
EFFORT: Final = 600_000
GAMES: Final = 4


def can_chain(rules: Rules) -> bool:
    generator = Random(0)  # noqa: S311
    for _ in range(GAMES):
        table = generator.sample(rules.cards, min(rules.pack_size, rules.largest_table))
        first = next(find_sets(rules, table), ())
        if first and has_set(rules, [card for card in table if card not in first], first):
            return True
    return False


def table_stays_small(rules: Rules) -> bool:
    """Whether a race keeps well short of the largest table, so that real games never reach it.

    It takes whole games: cards that nobody takes pile up, and hold fewer sets than fresh ones.
    """
    generator, effort = Random(0), 0  # noqa: S311
    for finished in range(GAMES):
        # The table and then the deck.
        cards = generator.sample(rules.cards, rules.pack_size)
        last_set: tuple[Card, ...] = ()
        while len(cards) > rules.largest_table:
            needed = cards_until_a_set(rules, cards[: rules.largest_table * 2 // 3], last_set)
            if needed is None or effort > EFFORT:
                return needed is not None and finished > 0
            effort += 2 * comb(needed, rules.set_size - 1 - bool(last_set) * rules.chain)
            found = next(find_sets(rules, cards[:needed], last_set))
            cards = [card for card in cards if card not in found]
            last_set = found if rules.chain else ()
    return True
