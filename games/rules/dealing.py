"""Puts a pack in dealing order. The randomness is the caller's."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations, islice
from math import comb
from random import Random
from typing import Final

from games.rules.cards import Card
from games.rules.errors import RulesError
from games.rules.matchers import matcher_for
from games.rules.matching import find_sets
from games.rules.ruleset import Rules
from games.sentences import faults
from games.sentences.formats import excerpt

# How many groups of cards a search may look at: about a quarter of a second's work.
SEARCH_EFFORT: Final = 250_000
_DISGUISES_TRIED: Final = 8


def make_deck(rules: Rules, generator: Random, first: Sequence[Card] = ()) -> tuple[Card, ...]:
    """The whole pack, beginning with `first`, and after it a puzzle's later tables.

    Raises `RulesError`.
    """
    check_cards(rules, first, field="deck")
    if rules.play == "puzzle":
        first = [*_puzzle_table(rules, generator, first[: rules.table]), *first[rules.table :]]
    rest = sorted(set(rules.cards).difference(first))
    generator.shuffle(rest)
    later = _later_tables(rules, generator, first[: rules.table])
    return (*first, *rest, *chain.from_iterable(later))


def puzzle_tables(rules: Rules, deck: Sequence[Card]) -> list[tuple[Card, ...]]:
    """Every table of a puzzle, from a deck that `make_deck` made."""
    starts = (0, *range(rules.pack_size, len(deck), rules.table))
    return [tuple(deck[start : start + rules.table]) for start in starts]


def make_twin(rules: Rules, generator: Random, deck: Sequence[Card]) -> dict[Card, Card]:
    """A deck that is exactly as hard as `deck` but looks different, as `{card: its original}`.

    The values of each property change places, and the opening slots are shuffled.
    """
    deck = deck[: rules.pack_size]
    twin = list(deck)
    for at, column in enumerate(zip(*deck, strict=True)):
        digits = sorted(set(column))
        swap = dict(zip(digits, generator.sample(digits, len(digits)), strict=True))
        swapped = [card[:at] + swap[card[at]] + card[at + 1 :] for card in twin]
        # A pack that `pack_size` has cut short may lack some of them.
        twin = swapped if set(swapped) == set(deck) else twin
    opening = len(deck) if rules.takes_turns else min(rules.table, len(deck))
    places = [*generator.sample(range(opening), opening), *range(opening, len(deck))]
    return {twin[place]: deck[place] for place in places}


def deck_of_twin(
    rules: Rules, generator: Random, twin: Mapping[Card, Card], deck: Sequence[Card]
) -> tuple[Card, ...]:
    """The deck to play a twin of `deck` with. A puzzle's later tables get the same disguise."""
    card_for = {original: card for card, original in twin.items()}
    later = (generator.sample(each, len(each)) for each in puzzle_tables(rules, deck)[1:])
    return (*twin, *(card_for[card] for table in later for card in table))


@lru_cache(maxsize=256)
def known_puzzle(rules: Rules) -> list[Card] | None:
    """A table for this puzzle, always the same one. Rules for which none is found are invalid."""
    return _search(rules, Random(0), ())  # noqa: S311


def check_cards(rules: Rules, cards: Sequence[Card], *, field: str) -> None:
    unused = set(rules.cards)
    for card in cards:
        if card not in unused:
            fault = faults.card_twice if card in rules.cards else faults.card_not_in_pack
            raise RulesError({field: fault(typed=excerpt(card))})
        unused.remove(card)


def _puzzle_table(rules: Rules, generator: Random, given: Sequence[Card]) -> list[Card]:
    if table := _search(rules, generator, given):
        return table
    if not given and (known := known_puzzle(rules)):
        return _disguised(rules, generator, known)
    if given:
        raise RulesError({"deck": faults.deck_is_no_puzzle(table=rules.table, sets=rules.sets)})
    raise RulesError({"sets": faults.no_such_puzzle(table=rules.table, sets=rules.sets)})


def _later_tables(rules: Rules, generator: Random, first: Sequence[Card]) -> list[Sequence[Card]]:
    """Where the pack allows it, no table has a card of the one before.

    The tables share one search's effort for each try, so twenty take no longer than two.
    """
    tables = [first]
    while len(tables) < rules.tables:
        last, effort = set(tables[-1]), SEARCH_EFFORT // (rules.tables - 1)
        table = None
        if rules.pack_size >= 2 * rules.table:
            table = _search(rules, generator, (), without=last, most_effort=effort)
        table = table or _search(rules, generator, (), most_effort=effort)
        if table is None or set(table) == last:
            models = generator.choices(tables, k=_DISGUISES_TRIED)
            disguises = [_disguised(rules, generator, model) for model in models]
            table = min(disguises, key=lambda cards: len(last.intersection(cards)))
        tables.append(table)
    return tables[1:]


def _disguised(rules: Rules, generator: Random, table: Sequence[Card]) -> list[Card]:
    deck = (*table, *sorted(set(rules.cards).difference(table)))
    return list(make_twin(rules, generator, deck))[: rules.table]


def _search(
    rules: Rules,
    generator: Random,
    given: Sequence[Card],
    *,
    without: Iterable[Card] = (),
    most_effort: int = SEARCH_EFFORT,
) -> list[Card] | None:
    """Swap one card at a time for the one that brings the number of sets nearest the goal."""
    others = sorted(set(rules.cards).difference(given, without))
    free = generator.sample(others, rules.table - len(given))
    if _count(rules, [*given, *free]) == rules.sets:
        return [*given, *free]
    effort = 0
    while free and effort < most_effort:
        free.pop(generator.randrange(len(free)))
        table = [*given, *free]
        completes = _sets_completed(rules, table)
        have = sum(completes[card] for card in table) // rules.set_size
        candidates = [card for card in others if card not in free]
        generator.shuffle(candidates)
        # Now and then any card will do, which leads out of dead ends.
        if generator.random() < 0.05:
            del candidates[1:]
        card = min(candidates, key=lambda card: abs(have + completes[card] - rules.sets))
        free.append(card)
        if have + completes[card] == rules.sets:
            return [*given, *generator.sample(free, len(free))]
        effort += comb(len(table), rules.set_size - 1) + completes.total() + len(others)
    return None


def _count(rules: Rules, table: Sequence[Card]) -> int:
    return sum(1 for _ in islice(find_sets(rules, table), rules.sets + 1))


def _sets_completed(rules: Rules, table: Sequence[Card]) -> Counter[Card]:
    """For each card of the pack, how many sets it makes with other cards of the table."""
    matcher = matcher_for(rules)
    bit_of = {matcher.code[card]: matcher.bit[card] for card in table}
    completes: Counter[Card] = Counter()
    for group in combinations(bit_of, rules.set_size - 1):
        if completing := matcher.completions(group):
            completes.update(matcher.cards_in(completing & ~sum(map(bit_of.__getitem__, group))))
    return completes
