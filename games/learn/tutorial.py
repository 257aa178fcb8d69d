"""A tutorial for any ruleset: its steps, as the page shows them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Final

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.learn.pair_steps import pair_steps
from games.learn.steps import Hint, Step, decoys, giveaway, make_hint, make_step, shuffled
from games.rules.cards import PROPERTY_NAMES, Card, cards_of, pack_to_names
from games.rules.matching import find_sets, is_set
from games.rules.patterns import Pattern, differing, in_ultra_pairs, patterns
from games.rules.ruleset import Rules
from games.sentences.cards import property_heading, property_name, value_word
from games.sentences.formats import one_of, spelled

_SETS_FROM_A_TABLE: Final = 50


def make_tutorial(rules: Rules, generator: Random) -> list[Step]:
    """Empty for a pack whose sets are too rare to come across."""
    if not (found := _some_sets(rules)):
        return []
    sets = generator.sample(found, len(found))
    if (basic := basic_rules(rules)) != rules:
        ordinary = generator.sample(_some_sets(basic), len(_some_sets(basic)))
        return [
            *_one_property_at_a_time(basic, ordinary),
            *_needed_cards(basic, ordinary, generator),
            *pair_steps(rules, sets, generator),
        ]
    return [
        *_one_property_at_a_time(rules, sets),
        *_set_or_not(rules, sets, generator),
        *_pure_or_not(rules, generator),
        *_missing_cards(rules, sets, generator),
        *_small_tables(rules, sets, generator),
    ]


def basic_rules(rules: Rules) -> Rules:
    """What is taught first. Ultra and ghost build on ordinary sets of three."""
    if rules.match not in ("ultra", "ghost"):
        return rules
    # A pair may need a card that a shortened pack leaves out.
    return replace(rules, match="standard", set_size=3, pack_size=len(cards_of(rules.pack)))


@lru_cache(maxsize=64)
def _some_sets(rules: Rules) -> list[tuple[Card, ...]]:
    generator, size = Random(1), min(rules.pack_size, rules.largest_table)  # noqa: S311
    tables = [
        generator.sample(rules.cards, size) for _deal in range(8 if size < rules.pack_size else 1)
    ]
    # Cards that differ in one property alone make the plainest sets, and chance seldom deals them.
    for one in generator.sample(rules.cards, min(3, rules.pack_size)):
        near = [(card, set(differing([card, one]))) for card in rules.cards]
        tables += [[card for card, names in near if names <= {n}] for n in rules.varied_properties]
    sets = sorted(
        {each for table in tables for each in islice(find_sets(rules, table), _SETS_FROM_A_TABLE)}
    )
    return [in_ultra_pairs(rules.pack, each) for each in sets] if rules.match == "ultra" else sets


def _one_property_at_a_time(rules: Rules, sets: Sequence[tuple[Card, ...]]) -> Iterator[Step]:
    easy_first = sorted(sets, key=lambda cards: len(differing(cards)))
    wanted = [Pattern.DIVERSE, Pattern.UNIFORM, *[Pattern.PAIRED] * (rules.match == "paired")]
    for turn, name in enumerate(rules.varied_properties):
        at = PROPERTY_NAMES.index(name)
        fitting = sorted(
            easy_first, key=lambda cards: patterns(cards)[name] is not wanted[turn % len(wanted)]
        )
        for *given, last in fitting:
            variants = (last[:at] + digit + last[at + 1 :] for digit in rules.pack[at])
            choices = [card for card in variants if card in rules.cards and card not in given]
            if not all(is_set(rules, [*given, card]) for card in choices):
                question = _question_about(rules, name)
                # Translators: A heading. The property is such as "colour".
                stage = _("One property at a time: %(property)s") % {
                    "property": property_name(name)
                }
                yield make_step(rules, stage, question, given, choices, hints=_hints(rules, last))
                break


def _question_about(rules: Rules, name: str) -> str:
    subject = property_heading(name)
    # Colours are not listed, since themes have their own names for them.
    if name in ("shape", "shading"):
        words = [str(value_word(value=value)) for value in pack_to_names(rules.pack)[name]]
        # Translators: Such as "Shape (oval, diamond or squiggle)".
        subject = _("%(property)s (%(values)s)") % {"property": subject, "values": one_of(words)}
    question = {
        # Translators: The property is such as "Colour" or "Shape (oval, diamond or squiggle)".
        "standard": _("%(property)s must be all the same or all different. Which card fits?"),
        "paired": _(
            "%(property)s must be all the same, all different, or two and two. Which card fits?"
        ),
    }[rules.match]
    return question % {"property": subject}


def _set_or_not(
    rules: Rules, sets: Sequence[tuple[Card, ...]], generator: Random
) -> Iterator[Step]:
    for is_true in generator.sample([True, True, False, False], 4):
        *given, last = generator.choice(sets)
        cards = [
            *given,
            *([last] if is_true else decoys(rules, given, last, generator)[:1] or [last]),
        ]
        yield make_step(
            rules, _("Set or not?"), _("Check each property in turn. Are these a set?"), cards
        )


def _pure_or_not(rules: Rules, generator: Random) -> Iterator[Step]:
    if rules.purity != "any":
        opposite = replace(rules, purity="impure" if rules.purity == "pure" else "pure")
        question = {
            # Translators: The question is whether the cards shown are a pure set.
            "pure": _("Only pure sets count here. Is this one?"),
            # Translators: The question is whether the cards shown are an impure set.
            "impure": _("Only impure sets count here. Is this one?"),
        }[rules.purity]
        for sets in filter(None, (_some_sets(opposite), _some_sets(rules))):
            yield make_step(
                rules, _("Pure sets differ in one property"), question, generator.choice(sets)
            )


def _missing_cards(
    rules: Rules, sets: Sequence[tuple[Card, ...]], generator: Random
) -> Iterator[Step]:
    stage, question = _("Pick the missing card"), _("Which card makes these a set?")
    for *given, last in generator.choices(sets, k=2):
        choices = shuffled([last, *decoys(rules, given, last, generator)[:5]], generator)
        yield make_step(rules, stage, question, given, choices, hints=_hints(rules, last))


def _needed_cards(
    rules: Rules, sets: Sequence[tuple[Card, ...]], generator: Random
) -> Iterator[Step]:
    stage = _("The card that a pair needs")
    question = _("Any two cards need exactly one card to make an ordinary set. Which is it here?")
    for properties in (2, 3):
        *given, last = min(sets, key=lambda cards: abs(len(differing(cards)) - properties))
        choices = shuffled([last, *decoys(rules, given, last, generator)[:3]], generator)
        pairs, hints = [(*given, None)], _hints(rules, last)
        yield make_step(rules, stage, question, given, choices, pairs=pairs, hints=hints)


def _small_tables(
    rules: Rules, sets: Sequence[tuple[Card, ...]], generator: Random
) -> Iterator[Step]:
    # Translators: The size is a word, such as "three".
    question = _("Find a set here, and pick its %(size)s cards.") % {
        "size": spelled(rules.set_size)
    }
    words = _("Every card with a dashed outline belongs to the same set.")
    for extra in (3, 6) if rules.set_size == 3 else (2,):
        cards = generator.choice(sets)
        others = [card for card in rules.cards if card not in cards]
        table = shuffled([*cards, *generator.sample(others, min(extra, len(others)))], generator)
        hints = [make_hint(words, marked=cards[: index + 1]) for index in range(len(cards))]
        yield make_step(rules, _("A small table"), question, choices=table, hints=hints)


def _hints(rules: Rules, missing: Card) -> list[Hint]:
    if rules.set_size == 3:
        method = _(
            "Take one property at a time. Where the two cards are the same, the third is too. "
            "Where they differ, the third differs from both."
        )
    else:
        method = _("Take one property at a time, and rule out the cards that do not fit it.")
    return [make_hint(method), giveaway(missing)]
