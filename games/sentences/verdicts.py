"""Why some cards are a set, or are not.

A card is given by its values, as `{"color": "red", …}`. `faults` has, for each property that does
not fit, its value on every card.
"""

from collections.abc import Mapping, Sequence

from games.sentences.cards import (
    card,
    property_heading,
    property_list,
    tally_of,
    value_word,
)
from games.sentences.formats import all_of, counting, in_a_row, spelled
from games.sentences.language import gettext as _
from games.sentences.language import ngettext
from games.sentences.sentence import sentence


@sentence
def not_a_set(*, faults: Mapping[str, Sequence[str]]) -> str:
    return _tallies(faults)


def _tallies(faults: Mapping[str, Sequence[str]]) -> str:
    # Translators: A property that does not fit: "Shape: two diamonds and one oval."
    text = _("%(property)s: %(tally)s.")
    return in_a_row(
        *(
            text % {"property": property_heading(name), "tally": tally_of(values)}
            for name, values in faults.items()
        )
    )


@sentence
def broken_pair(*, faults: Mapping[str, Sequence[str]]) -> str:
    return in_a_row(_tallies(faults), _("That is a broken pair."))


@sentence
def pairs_do_not_count(*, faults: Mapping[str, Sequence[str]]) -> str:
    return in_a_row(_tallies(faults), _("Pairs do not count here."))


@sentence
def missing_cards_no_set(*, faults: Mapping[str, Sequence[str]]) -> str:
    verdict = _("However they pair up, the three missing cards are no set.")
    return in_a_row(verdict, _tallies(faults))


@sentence
def no_pairing(*, first: Mapping[str, str], last: Mapping[str, str]) -> str:
    # Translators: Each is a card's name, such as "two shaded red squiggles".
    text = _("No pairing works. The first two need %(first)s; the last two, %(last)s.")
    return text % {"first": card(**first), "last": card(**last)}


@sentence
def not_pure(*, properties: Sequence[str]) -> str:
    text = _("A set, but not a pure one: it differs in %(properties)s.")
    return text % {"properties": property_list(properties)}


@sentence
def not_impure(*, properties: Sequence[str]) -> str:
    text = _("A set, but a pure one: it differs only in %(properties)s.")
    return text % {"properties": property_list(properties)}


@sentence
def broken_chain(*, needed: int, used: int) -> str:
    rule = ngettext(
        "A set, but it breaks the chain: it must use exactly %(count)s card of the last set.",
        "A set, but it breaks the chain: it must use exactly %(count)s cards of the last set.",
        needed,
    )
    fact = _("It uses %(cards)s.") % {"cards": spelled(used)} if used else _("It uses none.")
    return in_a_row(rule % counting(needed), fact)


@sentence
def call_ran_out() -> str:
    return _("The time to pick the cards ran out.")


# Memory


@sentence
def miss() -> str:
    return _("Not a set.")


@sentence
def miss_in(*, properties: Sequence[str]) -> str:
    return _("Not a set: it fails in %(properties)s.") % {"properties": property_list(properties)}


@sentence
def turn_ran_out() -> str:
    return _("The time for the turn ran out.")


@sentence
def sets_remain(*, sets: int, size: int, cards: int, penalty: int, lost: int) -> str:
    reckoning = ngettext(
        # Translators: The last two are amounts, such as "9 cards".
        "%(count)s set still there: %(size)s × %(count)s, plus %(cards)s on the table, "
        "costs %(penalty)s.",
        "%(count)s sets still there: %(size)s × %(count)s, plus %(cards)s on the table, "
        "costs %(penalty)s.",
        sets,
    ) % counting(sets, size=size, cards=_cards(cards), penalty=_cards(penalty))
    paid = _("The pile paid all that it had: %(cards)s.") % {"cards": _cards(lost)}
    return in_a_row(reckoning, paid if lost < penalty else "")


def _cards(count: int) -> str:
    return ngettext("%(count)s card", "%(count)s cards", count) % counting(count)


# Sets


@sentence
def a_set(*, same: Sequence[str], different: Sequence[str], paired: Sequence[str]) -> str:
    lines = (
        (_("All the same in %(properties)s."), same),
        (_("All different in %(properties)s."), different),
        (_("Two and two in %(properties)s."), paired),
    )
    return in_a_row(
        *(text % {"properties": property_list(names)} for text, names in lines if names)
    )


@sentence
def same_missing_card(*, missing: Mapping[str, str]) -> str:
    return _("The same card completes both pairs: %(card)s.") % {"card": card(**missing)}


@sentence
def missing_cards_fit(*, missing: Sequence[Mapping[str, str]]) -> str:
    text = _("The cards that complete the three pairs fit together: %(a)s; %(b)s; %(c)s.")
    return text % {place: card(**values) for place, values in zip("abc", missing, strict=True)}


# One property at a time


@sentence
def pairs_need(*, name: str, values: Sequence[str]) -> str:
    if len(values) == 1:
        # Translators: Such as "Colour: both pairs need red."
        return _("%(property)s: both pairs need %(values)s.") % _property_with(name, values)
    # Translators: Such as "Colour: the pairs need red and green."
    return _("%(property)s: the pairs need %(values)s.") % _property_with(name, values)


@sentence
def property_fits(*, name: str, pattern: str, values: Sequence[str]) -> str:
    return {
        # Translators: Such as "Colour: all the same (red)."
        "uniform": _("%(property)s: all the same (%(values)s)."),
        "diverse": _("%(property)s: all different (%(values)s)."),
        "paired": _("%(property)s: two and two (%(values)s)."),
    }[pattern] % _property_with(name, values)


@sentence
def missing_property_fits(*, name: str, pattern: str, values: Sequence[str]) -> str:
    return {
        "uniform": _(
            "%(property)s of the cards that complete the pairs: all the same (%(values)s)."
        ),
        "diverse": _(
            "%(property)s of the cards that complete the pairs: all different (%(values)s)."
        ),
    }[pattern] % _property_with(name, values)


@sentence
def property_fails(*, name: str, values: Sequence[str]) -> str:
    # Translators: Such as "Shape: two diamonds and one oval, which does not fit."
    text = _("%(property)s: %(tally)s, which does not fit.")
    return text % {"property": property_heading(name), "tally": tally_of(values)}


@sentence
def missing_property_fails(*, name: str, values: Sequence[str]) -> str:
    text = _("%(property)s of the cards that complete the pairs: %(tally)s, which does not fit.")
    return text % {"property": property_heading(name), "tally": tally_of(values)}


@sentence
def purity_found(*, differing: int, counts: bool) -> str:
    if differing == 1:
        found = _("It is pure: only one property differs.")
        rule = _("Only impure sets count here.")
    else:
        found = ngettext(
            "It is impure: %(count)s property differs.",
            "It is impure: %(count)s properties differ.",
            differing,
        ) % counting(differing)
        rule = _("Only pure sets count here.")
    return in_a_row(found, "" if counts else rule)


def _property_with(name: str, values: Sequence[str]) -> dict[str, str]:
    words = [str(value_word(value=value)) for value in values]
    return {"property": property_heading(name), "values": all_of(words)}
