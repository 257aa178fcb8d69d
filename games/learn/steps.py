"""The steps that a tutorial is made of, in the form that `tutorial.js` reads."""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeAlias, TypedDict

from django.utils.translation import gettext as _

from games.rules.by_property import by_property, pairs_of
from games.rules.cards import Card
from games.rules.explain import why_not_a_set
from games.rules.matching import is_set
from games.rules.patterns import differing
from games.rules.ruleset import Rules

# Two cards and the card that they need. None is drawn as an empty place.
Pair: TypeAlias = Sequence[Card | None]


class Hint(TypedDict):
    words: str
    pairs: Sequence[Pair]
    marked: Sequence[Card]


class Step(TypedDict):
    stage: str
    question: str
    given: Sequence[Card]
    # If there are any, the given cards are drawn as these pairs.
    pairs: Sequence[Pair]
    choices: Sequence[Card]
    picks: int
    # The next one shows on request, or after a miss.
    hints: Sequence[Hint]
    # The verdict for each card that can be picked, or under "" if none is. A step may teach
    # simpler rules than the ruleset's, so the API cannot judge it. A step with several picks has
    # too many answers to list, and there the page does ask the API.
    verdicts: dict[str, dict[str, Any]]


def make_step(
    rules: Rules,
    stage: str,
    question: str,
    given: Sequence[Card] = (),
    choices: Sequence[Card] = (),
    *,
    pairs: Sequence[Pair] = (),
    hints: Sequence[Hint] = (),
) -> Step:
    """The learner picks as many of `choices` as `given` is short of a set."""
    picks = rules.set_size - len(given)
    answers = {card: [*given, card] for card in choices if picks == 1} if picks else {"": [*given]}
    return Step(
        stage=stage,
        question=question,
        given=given,
        pairs=pairs,
        choices=choices,
        picks=picks,
        hints=hints,
        verdicts={picked: _verdict(rules, cards) for picked, cards in answers.items()},
    )


def make_hint(words: str, *, pairs: Sequence[Pair] = (), marked: Sequence[Card] = ()) -> Hint:
    return Hint(words=words, pairs=pairs, marked=marked)


def giveaway(card: Card) -> Hint:
    return make_hint(_("It is the card with the thick dashed outline."), marked=[card])


def decoys(rules: Rules, given: Sequence[Card], right: Card, generator: Random) -> list[Card]:
    """Cards that do not complete the set, the most like the right one first."""
    wrong = [
        card for card in rules.cards if card not in given and not is_set(rules, [*given, card])
    ]
    return sorted(wrong, key=lambda card: (len(differing([card, right])), generator.random()))


def shuffled(cards: Sequence[Card], generator: Random) -> list[Card]:
    return generator.sample(cards, len(cards))


def _verdict(rules: Rules, cards: Sequence[Card]) -> dict[str, Any]:
    valid = is_set(rules, cards)
    return {
        "valid": valid,
        "reason": "" if valid else str(why_not_a_set(rules, cards)[1]),
        "explanation": [finding.shown() for finding in by_property(rules, cards)],
        "pairs": pairs_of(rules, cards),
    }
