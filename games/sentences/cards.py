"""The names of cards, properties and values.

Adjectives agree with their noun, as in "zwei rote gestreifte Ovale". So a translation of an
adjective lists its forms, "rot|rotes|rote", and that of a noun ends in the number of the form that
it takes, "Oval|1". Form 0 stands alone. Each language numbers its other forms as it likes.
"""

from collections.abc import Callable, Sequence
from typing import Final

from games.sentences.formats import all_numbers, all_of, capitalised
from games.sentences.language import gettext as _
from games.sentences.language import ngettext, npgettext, pgettext
from games.sentences.parts import Color, color_word
from games.sentences.sentence import sentence

_PROPERTIES: Final[dict[str, Callable[[], str]]] = {
    "color": lambda: pgettext("property", "colour"),
    "shape": lambda: pgettext("property", "shape"),
    "shading": lambda: pgettext("property", "shading"),
    "number": lambda: pgettext("property", "number"),
    "orientation": lambda: pgettext("property", "orientation"),
}
_SHAPES: Final[dict[str, Callable[[int], str]]] = {
    # Translators: End each shape with "|" and the number of the form that its adjectives take,
    # as in "Oval|1" and "Ovale|2". If adjectives never change, add nothing.
    "oval": lambda count: npgettext("card noun", "oval", "ovals", count),
    "diamond": lambda count: npgettext("card noun", "diamond", "diamonds", count),
    "squiggle": lambda count: npgettext("card noun", "squiggle", "squiggles", count),
    "bowtie": lambda count: npgettext("card noun", "bowtie", "bowties", count),
}
_ADJECTIVES: Final[dict[str, Callable[[], str]]] = {
    # Translators: List the forms of each card adjective with "|" between them, always in the same
    # order, as in "rot|rotes|rote". The first, form 0, stands alone. The last serves for the rest.
    "red": lambda: pgettext("card adjective", "red"),
    "green": lambda: pgettext("card adjective", "green"),
    "purple": lambda: pgettext("card adjective", "purple"),
    "brown": lambda: pgettext("card adjective", "brown"),
    "solid": lambda: pgettext("card adjective", "solid"),
    "shaded": lambda: pgettext("card adjective", "shaded"),
    "open": lambda: pgettext("card adjective", "open"),
    "checkered": lambda: pgettext("card adjective", "checkered"),
    "one": lambda: pgettext("card adjective", "one"),
    "two": lambda: pgettext("card adjective", "two"),
    "three": lambda: pgettext("card adjective", "three"),
    "four": lambda: pgettext("card adjective", "four"),
    "vertical": lambda: pgettext("card adjective", "vertical"),
    "horizontal": lambda: pgettext("card adjective", "horizontal"),
    "diagonal": lambda: pgettext("card adjective", "diagonal"),
}
_COLORS: Final = ("red", "green", "purple", "brown")
_NUMBERS: Final = ("one", "two", "three", "four")


def property_name(name: str) -> str:
    return _PROPERTIES[name]()


def property_heading(name: str) -> str:
    return capitalised(property_name(name))


def property_list(names: Sequence[str]) -> str:
    return all_of([property_name(name) for name in names])


@sentence
def value_word(*, value: str) -> str:
    """A value by itself, such as "red" or "oval"."""
    return _with_form(_SHAPES[value](1))[0] if value in _SHAPES else _adjective(value, 0)


@sentence
def card(*, color: str, shape: str, shading: str, number: str, orientation: str = "") -> str:
    count = _NUMBERS.index(number) + 1
    noun, form = _with_form(_SHAPES[shape](count))
    adjectives = {"number": number, "shading": shading, "color": color}
    if orientation:
        adjectives["orientation"] = orientation
        name = ngettext(
            # Translators: A card's name, such as "two shaded red vertical squiggles".
            "%(number)s %(shading)s %(color)s %(orientation)s %(shape)s",
            "%(number)s %(shading)s %(color)s %(orientation)s %(shape)s",
            count,
        )
    else:
        name = ngettext(
            # Translators: A card's name, such as "two shaded red squiggles".
            "%(number)s %(shading)s %(color)s %(shape)s",
            "%(number)s %(shading)s %(color)s %(shape)s",
            count,
        )
    return name % {"shape": noun, **{at: _adjective(each, form) for at, each in adjectives.items()}}


@sentence
def tally(*, values: Sequence[str]) -> str:
    return tally_of(values)


def tally_of(values: Sequence[str]) -> str:
    """How often each value of one property occurs, such as "two diamonds and one oval"."""
    if values[0] in _NUMBERS:
        return all_numbers([_NUMBERS.index(value) + 1 for value in values])
    most_first = sorted(dict.fromkeys(values), key=values.count, reverse=True)
    return all_of([_cards_with(value, values.count(value)) for value in most_first])


@sentence
def every_card_has(*, value: str) -> str:
    if value in _SHAPES:
        # Translators: The shape is in the plural: "Every card shows ovals."
        return _("Every card shows %(shapes)s.") % {"shapes": _with_form(_SHAPES[value](3))[0]}
    if value in _NUMBERS:
        count = _NUMBERS.index(value) + 1
        text, form = _with_form(
            # Translators: You may end this with "|" and the form that the number takes.
            ngettext("Every card has %(value)s symbol.", "Every card has %(value)s symbols.", count)
        )
    else:
        # Translators: As in "Every card is red." You may end this with "|" and the word's form.
        text, form = _with_form(_("Every card is %(value)s."))
    return text % {"value": _adjective(value, form)}


@sentence
def only_cards_with(*, name: str, value: str) -> str:
    # Translators: A third of the pack, such as "Colour: red only".
    text = _("%(property)s: %(value)s only")
    return text % {"property": property_heading(name), "value": value_word(value=value)}


def _cards_with(value: str, count: int) -> str:
    if value in _SHAPES:
        word, form = _with_form(_SHAPES[value](count))
        # Translators: So many cards show this shape: "two diamonds".
        text = ngettext("%(number)s %(shape)s", "%(number)s %(shape)s", count)
        return text % {"number": _adjective(_NUMBERS[count - 1], form), "shape": word}
    text, form = _with_form(
        # Translators: So many cards have this colour, shading or orientation: "two red".
        # You may end this with "|" and the form that both words take.
        ngettext("%(number)s %(value)s", "%(number)s %(value)s", count)
    )
    words = {"number": _adjective(_NUMBERS[count - 1], form), "value": _adjective(value, form)}
    return text % words


def _with_form(translation: str) -> tuple[str, int]:
    text, _bar, form = translation.partition("|")
    return text, int(form or 0)


def _adjective(value: str, form: int) -> str:
    forms = _ADJECTIVES[value]().split("|")
    word = forms[min(form, len(forms) - 1)]
    if value in _COLORS:
        return color_word(Color(color=_COLORS.index(value), form=form, word=word))
    return word
