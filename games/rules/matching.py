"""Judging a group of cards, and finding the sets among many."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations, repeat
from operator import add, or_

from games.rules.cards import Card
from games.rules.matchers import matcher_for
from games.rules.ruleset import Rules


def is_set(rules: Rules, cards: Sequence[Card]) -> bool:
    """Whether the cards are a set under these rules. They must belong to the pack."""
    if not len(set(cards)) == len(cards) == rules.set_size:
        return False
    matcher = matcher_for(rules)
    last, *others = cards
    return bool(matcher.completions([matcher.code[card] for card in others]) & matcher.bit[last])


def has_set(rules: Rules, cards: Sequence[Card], last_set: Sequence[Card] = ()) -> bool:
    return next(find_sets(rules, cards, last_set), None) is not None


def find_sets(
    rules: Rules, cards: Sequence[Card], last_set: Sequence[Card] = ()
) -> Iterator[tuple[Card, ...]]:
    """Every set among `cards`, once each and lazily.

    With `last_set`, only those made with exactly `rules.chain` of its cards.
    """
    matcher = matcher_for(rules)
    card_of = {matcher.code[card]: card for card in (*last_set, *cards)}
    later = sum(matcher.bit[card] for card in cards)
    for count, groups in enumerate(_groups_by_last_card(rules, cards, last_set)):
        if count:
            later ^= matcher.bit[cards[count - 1]]
        for group in groups:
            if completing := matcher.completions(group) & later:
                for card in matcher.cards_in(completing):
                    yield (*(card_of[code] for code in group), card)


def cards_until_a_set(
    rules: Rules, cards: Sequence[Card], last_set: Sequence[Card] = ()
) -> int | None:
    """How many of `cards`, dealt in order, it takes to have a set. None if all are too few."""
    matcher = matcher_for(rules)
    wanted = 0
    by_last_card = _groups_by_last_card(rules, cards, last_set)
    for count, (card, groups) in enumerate(zip(cards, by_last_card, strict=False), start=1):
        wanted = reduce(or_, map(matcher.completions, groups), wanted)
        if wanted & matcher.bit[card]:
            return count
    return None


def _groups_by_last_card(
    rules: Rules, cards: Sequence[Card], last_set: Sequence[Card]
) -> Iterator[Iterator[tuple[int, ...]]]:
    """Every group that is one card short of a set, in batches by the last of `cards` in it.

    The first batch has the groups that come wholly from `last_set`.
    """
    code = matcher_for(rules).code
    reused = rules.chain if last_set else 0
    starts = list(combinations([code[card] for card in last_set], reused))
    free = rules.set_size - 1 - reused
    yield iter(() if free else starts)
    earlier: list[int] = []
    for card in cards:
        heads: Iterable[tuple[int, ...]] = combinations(earlier, free - 1) if free else ()
        if reused:
            heads = (start + middle for middle in heads for start in starts)
        yield map(add, heads, repeat((code[card],)))
        earlier.append(code[card])
