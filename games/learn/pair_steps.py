"""The steps that lead from "which card does a pair need?" to a whole ultra or ghost set."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Final

from django.utils.translation import gettext as _

from games.learn.steps import Pair, Step, decoys, giveaway, make_hint, make_step, shuffled
from games.rules.by_property import pairs_of
from games.rules.cards import Card
from games.rules.matching import find_sets
from games.rules.patterns import completing_cards, differing, in_ultra_pairs
from games.rules.ruleset import Rules

_SETS_COMPARED: Final = 30


def pair_steps(rules: Rules, sets: Sequence[Sequence[Card]], generator: Random) -> Iterator[Step]:
    """At first every needed card is shown. Then the learner works out one, then all of them."""

    def deal(properties: int) -> Sequence[Card]:
        return _plain_set(rules, properties, generator) or generator.choice(sets)

    yield _judge_with_needs_shown(rules, deal(2))
    yield _judge_with_needs_shown(rules, _spoiled(rules, deal(2), generator))
    yield _finish_last_pair(rules, deal(2), generator, is_need_shown=True)
    yield _finish_last_pair(rules, deal(3), generator, is_need_shown=False)
    cards = deal(2)
    yield _judge_unaided(rules, generator.choice([cards, _spoiled(rules, cards, generator)]))
    yield _small_table(rules, deal(2), generator)


def _stage(rules: Rules) -> str:
    return _("Two pairs") if rules.match == "ultra" else _("Three pairs")


def _judge_with_needs_shown(rules: Rules, cards: Sequence[Card]) -> Step:
    if rules.match == "ultra":
        question = _(
            # Translators: On a page that runs from right to left, they are on the left.
            "Four cards are a set if both pairs need the same card (on the right). "
            "Are these four a set?"
        )
        # Translators: On a page that runs from right to left, they are on the left.
        hint = _("Compare only the two cards on the right. Are they exactly alike?")
    else:
        question = _(
            # Translators: On a page that runs from right to left, they are on the left.
            "Six cards are a set if the cards that their pairs need (on the right) "
            "make an ordinary set. Are these six a set?"
        )
        hint = _(
            # Translators: On a page that runs from right to left, they are on the left.
            "Look only at the three cards on the right. "
            "Is each property all the same or all different?"
        )
    pairs = pairs_of(rules, cards)
    return make_step(rules, _stage(rules), question, cards, pairs=pairs, hints=[make_hint(hint)])


def _finish_last_pair(
    rules: Rules, cards: Sequence[Card], generator: Random, *, is_need_shown: bool
) -> Step:
    *whole, (single, last, need) = pairs_of(rules, cards)
    with_need: list[Pair] = [*whole, (single, None, need)]
    how = _("Find the card that makes an ordinary set with the two cards in the last row.")
    hints = [make_hint(how, pairs=with_need), giveaway(last)]
    if is_need_shown:
        question = _("For a set, the last pair must need the card beside it. Which card fits?")
        pairs = with_need
    else:
        question = _("Work out which card the last pair must need. Then finish that pair.")
        pairs = [*whole, (single, None, None)]
        why = (
            _("Both pairs must need the same card, so it is now shown in the last row too.")
            if rules.match == "ultra"
            else _("The needed cards must make an ordinary set. The third of them is now shown.")
        )
        hints.insert(0, make_hint(why, pairs=with_need))
    choices = shuffled([last, *_wrong_last_cards(rules, cards, generator)[:2]], generator)
    return make_step(rules, _stage(rules), question, cards[:-1], choices, pairs=pairs, hints=hints)


def _judge_unaided(rules: Rules, cards: Sequence[Card]) -> Step:
    pairs = pairs_of(rules, cards)
    hidden: list[Pair] = [(first, second, None) for first, second, _need in pairs]
    words = _("One more needed card is now shown.")
    hints = [
        make_hint(words, pairs=[*pairs[:count], *hidden[count:]])
        for count in range(1, len(pairs) + 1)
    ]
    question = _("Now picture the card that each pair needs. Are these a set?")
    return make_step(rules, _stage(rules), question, cards, pairs=hidden, hints=hints)


def _small_table(rules: Rules, cards: Sequence[Card], generator: Random) -> Step:
    """The set and one card more, which is as like the others as can be."""
    pairs = pairs_of(rules, cards)
    needs = completing_cards(rules.pack, cards)
    others = shuffled([card for card in rules.cards if card not in cards], generator)
    others.sort(key=lambda card: (len(differing([*cards, card])), card in needs))
    if rules.match == "ultra":
        question = _("Find two pairs that need the same card, and pick their four cards.")
        start = _("Look for two pairs that each need this card.")
    else:
        question = _(
            "Pick three pairs whose needed cards make an ordinary set. "
            "If six cards are a set, any way of pairing them works."
        )
        start = _("Look for three pairs that need these cards.")
    hidden: list[Pair] = [(None, None, need) for need in needs]
    words = _("The cards with a thick dashed outline pair up like this.")
    hints = [
        make_hint(
            words if count else start,
            pairs=[*pairs[:count], *hidden[count:]],
            marked=cards[: 2 * count],
        )
        for count in range(len(pairs) + 1)
    ]
    table = shuffled([*cards, *others[:1]], generator)
    return make_step(rules, _("A small table"), question, choices=table, hints=hints)


def _plain_set(rules: Rules, properties: int, generator: Random) -> Sequence[Card] | None:
    """A set whose cards differ in only so many properties, in the pairs that are easiest to see."""
    free = set(rules.varied_properties)
    if len(free) > properties:
        free = set(generator.sample(rules.varied_properties, properties))
    model = generator.choice(rules.cards)
    alike = [card for card in rules.cards if set(differing([card, model])) <= free]
    sets = islice(find_sets(rules, shuffled(alike, generator)), _SETS_COMPARED)
    if rules.match == "ultra":
        arranged = [in_ultra_pairs(rules.pack, cards) for cards in sets]
    else:
        arranged = [pairing for cards in sets for pairing in _pairings(cards)]

    def difficulty(cards: Sequence[Card]) -> tuple[int, int, int, int]:
        needs = completing_cards(rules.pack, cards)
        repeats = len(cards) + len(needs) - len({*cards, *needs})
        within_pairs = sum(len(differing(pair)) for pair in pairs_of(rules, cards))
        return -len(differing(cards)), repeats, within_pairs, len(differing(needs))

    return min(arranged, key=difficulty, default=None)


def _pairings(cards: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
    if not cards:
        yield ()
    for partner in cards[1:]:
        for rest in _pairings([card for card in cards[1:] if card != partner]):
            yield (cards[0], partner, *rest)


def _wrong_last_cards(rules: Rules, cards: Sequence[Card], generator: Random) -> list[Card]:
    """Cards that spoil the set, and whose verdict keeps the pairs that the learner was shown."""
    *given, last = cards
    first_pair = pairs_of(rules, cards)[0]
    return [
        card
        for card in decoys(rules, given, last, generator)
        if pairs_of(rules, [*given, card])[0] == first_pair
    ]


def _spoiled(rules: Rules, cards: Sequence[Card], generator: Random) -> Sequence[Card]:
    """The set with a wrong last card, if the pack has one."""
    wrong = _wrong_last_cards(rules, cards, generator)
    return [*cards[:-1], wrong[0]] if wrong else cards
