"""What is wrong with a ruleset or a deck.

Keys and their values are quoted as they are typed in a file, and so are never translated.
"""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from games.sentences.cards import (
    property_heading,
)
from games.sentences.formats import counting, in_a_row, one_of
from games.sentences.language import gettext as _
from games.sentences.language import ngettext, number
from games.sentences.sentence import sentence

# Single keys


@sentence
def too_many_keys(*, given: int, known: int) -> str:
    return ngettext(
        "Has %(count)s key, but only %(known)s exist.",
        "Has %(count)s keys, but only %(known)s exist.",
        given,
    ) % counting(given, known=known)


@sentence
def given_twice(*, key: str) -> str:
    return _("%(key)s is given twice.") % {"key": key}


@sentence
def no_such_key() -> str:
    return _("No such key.")


@sentence
def misspelt_key(*, meant: str) -> str:
    return _("No such key. Did you mean %(meant)s?") % {"meant": meant}


@sentence
def key_outside_pack(*, meant: str) -> str:
    # Translators: Such as "pack" is a key in a file. Do not translate it.
    return _("No such key. Did you mean %(meant)s, inside pack?") % {"meant": meant}


@sentence
def key_of_other_play(*, play: str, plays: Sequence[str]) -> str:
    # Translators: Such as "play" is a key in a file. Do not translate it.
    text = _("Has no meaning when play is %(play)s. It is for %(plays)s.")
    return text % {"play": play, "plays": one_of(plays)}


@sentence
def set_too_small() -> str:
    return _("Fewer than three cards always match, so a set needs at least three.")


@sentence
def not_in_range(*, least: int, most: int) -> str:
    return _("Must be a whole number from %(least)s to %(most)s.") % {"least": least, "most": most}


@sentence
def not_a_choice(*, choices: Sequence[str]) -> str:
    return _("Must be %(choices)s.") % {"choices": one_of(choices)}


@sentence
def not_a_switch() -> str:
    # Translators: Such as "true" and "false" are typed in a file. Do not translate them.
    return _("Must be true or false.")


# The pack


@sentence
def not_a_pack() -> str:
    # Translators: The example is typed in a file. Do not translate it.
    return _('Must list values by property, such as color = ["red", "green", "purple"].')


@sentence
def key_inside_pack(*, key: str) -> str:
    # Translators: The second "pack" is a key in a file. Do not translate it.
    return _("%(key)s is not part of the pack. Put it beside pack, not inside.") % {"key": key}


@sentence
def no_values(*, name: str, known: Sequence[str]) -> str:
    text = _("%(property)s needs a list of one or more of %(known)s.")
    return text % {"property": name, "known": one_of(known)}


@sentence
def value_twice(*, name: str, value: str) -> str:
    return _("%(property)s lists %(value)s twice.") % {"property": name, "value": value}


@sentence
def no_such_property(*, typed: str, known: Sequence[str]) -> str:
    fault = _("“%(typed)s” is not a property.") % {"typed": typed}
    return in_a_row(fault, advice(typed, known))


@sentence
def no_such_value(*, typed: str, name: str, known: Sequence[str]) -> str:
    # Translators: The property is as in a file: “pink” is no color.
    fault = _("“%(typed)s” is no %(property)s.") % {"typed": typed, "property": name}
    return in_a_row(fault, advice(typed, known))


def advice(typed: object, known: Sequence[str]) -> str:
    if close := get_close_matches(str(typed)[:40].lower(), known, n=1):
        return _("Did you mean %(meant)s?") % {"meant": close[0]}
    return _("Use %(known)s.") % {"known": one_of(known)}


# Keys that do not go together


@sentence
def wrong_number_of_values(*, match: str, needed: Sequence[int], found: Mapping[str, int]) -> str:
    # Translators: Such as "With ultra matching, each property needs 1 or 3 values."
    rule = _("With %(match)s matching, each property needs %(needed)s values.")
    # Translators: How many values a property has: "Colour has 4."
    fault = _("%(property)s has %(count)s.")
    return in_a_row(
        rule % {"match": match, "needed": one_of([*map(number, needed)])},
        *(fault % counting(n, property=property_heading(name)) for name, n in found.items()),
    )


@sentence
def no_set_in_pack(*, purity: str, size: int) -> str:
    fault = {
        "any": _("These cards hold no set of %(size)s."),
        "pure": _("These cards hold no pure set of %(size)s."),
        "impure": _("These cards hold no impure set of %(size)s."),
    }[purity]
    return in_a_row(fault % {"size": size}, _("Give them more values."))


@sentence
def wrong_set_size(*, match: str, sizes: Sequence[int]) -> str:
    text = _("With %(match)s matching, a set has %(sizes)s cards.")
    return text % {"match": match, "sizes": one_of([*map(number, sizes)])}


@sentence
def no_purity_here() -> str:
    return _("Only standard and paired sets can be pure or impure.")


@sentence
def pack_too_small(*, cards: int) -> str:
    return ngettext(
        "The pack has only %(count)s card.",
        "The pack has only %(count)s cards.",
        cards,
    ) % counting(cards)


@sentence
def fewest_above_most(*, most: int) -> str:
    return _("The fewest players is more than the most, %(most)s.") % {"most": most}


@sentence
def table_below_set(*, table: int, size: int) -> str:
    text = _("A table of %(table)s is smaller than a set of %(size)s.")
    return text % {"table": table, "size": size}


@sentence
def table_above_pack(*, table: int, pack: int) -> str:
    text = _("A table of %(table)s is larger than the pack of %(pack)s.")
    return text % {"table": table, "pack": pack}


@sentence
def table_too_large(*, most: int) -> str:
    return ngettext(
        "With these rules, a table has %(count)s card at most.",
        "With these rules, a table has %(count)s cards at most.",
        most,
    ) % counting(most)


@sentence
def memory_pack_too_large(*, most: int) -> str:
    return ngettext(
        "The whole pack lies on the table, so it has %(count)s card at most.",
        "The whole pack lies on the table, so it has %(count)s cards at most.",
        most,
    ) % counting(most)


@sentence
def too_many_turns(*, most: int) -> str:
    return ngettext(
        "Is longer than %(count)s turn.",
        "Is longer than %(count)s turns.",
        most,
    ) % counting(most)


@sentence
def no_calls_face_down() -> str:
    return _("With the cards face down there is no calling: the last flip claims.")


@sentence
def no_chain_face_down() -> str:
    return _("With the cards face down there is no chain: a set is made by flips alone.")


@sentence
def no_hints_face_down() -> str:
    return _("With the cards face down there are no hints: one would show a card to all.")


@sentence
def no_shuffle_face_down() -> str:
    return _("Face-down cards cannot change places: nobody could remember them.")


@sentence
def chain_too_long(*, size: int) -> str:
    return ngettext(
        "A set of %(size)s can reuse %(count)s card at most.",
        "A set of %(size)s can reuse %(count)s cards at most.",
        size - 1,
    ) % counting(size - 1, size=size)


@sentence
def chain_too_rare(*, chain: int) -> str:
    return ngettext(
        "Hardly any set shares exactly %(count)s card with another.",
        "Hardly any set shares exactly %(count)s cards with another.",
        chain,
    ) % counting(chain)


@sentence
def sets_too_rare(*, most: int) -> str:
    return ngettext(
        "Sets are so rare that the table could outgrow %(count)s card.",
        "Sets are so rare that the table could outgrow %(count)s cards.",
        most,
    ) % counting(most)


@sentence
def no_such_puzzle(*, table: int, sets: int) -> str:
    return ngettext(
        "No table of %(table)s cards with exactly %(count)s set was found. Change the sets or the "
        "table.",
        "No table of %(table)s cards with exactly %(count)s sets was found. Change the sets or the"
        " table.",
        sets,
    ) % counting(sets, table=table)


@sentence
def tables_all_alike() -> str:
    return _("The table holds the whole pack, so every table would be the same.")


@sentence
def team_of_one() -> str:
    return _("A team needs room for at least two players.")


# A deck that somebody chose


@sentence
def card_twice(*, typed: str) -> str:
    return _("“%(typed)s” is there twice.") % {"typed": typed}


@sentence
def card_not_in_pack(*, typed: str) -> str:
    return _("“%(typed)s” is not a card of this pack.") % {"typed": typed}


@sentence
def deck_is_no_puzzle(*, table: int, sets: int) -> str:
    return ngettext(
        "The puzzle needs %(table)s cards with exactly %(count)s set, and these cards do not give "
        "that.",
        "The puzzle needs %(table)s cards with exactly %(count)s sets, and these cards do not give"
        " that.",
        sets,
    ) % counting(sets, table=table)
