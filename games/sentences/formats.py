"""Lists, amounts and quotations, as they stand in a sentence's placeholders."""

from collections.abc import Sequence
from decimal import Decimal

from games.sentences.language import ngettext, number, pgettext
from games.sentences.parts import next_sentence
from games.sentences.sentence import sentence


def all_of(items: Sequence[str]) -> str:
    # Translators: The end of a list, as in "colour, shape and number".
    return _list(items, pgettext("list", "%(others)s and %(last)s"))


def all_numbers(numbers: Sequence[int]) -> str:
    # Translators: The end of a list of digits, as in "1, 2 and 2".
    return _list(list(map(str, numbers)), pgettext("list of numbers", "%(others)s and %(last)s"))


def one_of(items: Sequence[str]) -> str:
    # Translators: The end of a list, as in "red, green or purple".
    return _list(items, pgettext("list", "%(others)s or %(last)s"))


def _list(items: Sequence[str], ending: str) -> str:
    *others, last = items
    # Translators: Between the items of a list, but for the last two.
    comma = pgettext("list", ", ")
    return ending % {"others": comma.join(others), "last": last} if others else last


def in_a_row(*sentences: str) -> str:
    """Whole sentences, one after the other. Empty ones are left out."""
    text, *others = [str(each) for each in sentences if each] or [""]
    for other in others:
        # Translators: Two whole sentences. Leave out the space if your language has none.
        both = pgettext("sentences", "%(first)s %(second)s")
        text = both % {"first": text, "second": next_sentence(other)}
    return text


@sentence
def paragraph(*, sentences: Sequence[str]) -> str:
    """As `in_a_row`, for sentences that are still to be put into the reader's language."""
    return in_a_row(*sentences)


def tenths(value: float) -> str:
    return number(Decimal(f"{value:.1f}"))


def duration(seconds: int) -> str:
    if seconds % 60:
        return ngettext("%(count)s second", "%(count)s seconds", seconds) % counting(seconds)
    minutes = seconds // 60
    return ngettext("%(count)s minute", "%(count)s minutes", minutes) % counting(minutes)


def counting(count: int, **others: object) -> dict[str, object]:
    """The values for a message whose plural goes by `%(count)s`."""
    return {"count": number(count), **others}


def spelled(count: int) -> str:
    """A small number of cards, as a word."""
    words = {
        1: pgettext("so many cards", "one"),
        2: pgettext("so many cards", "two"),
        3: pgettext("so many cards", "three"),
        4: pgettext("so many cards", "four"),
        5: pgettext("so many cards", "five"),
        6: pgettext("so many cards", "six"),
    }
    return words.get(count, str(count))


def excerpt(value: object) -> str:
    """Somebody's input, made short and printable enough to quote back in an error."""
    text = "".join(char if char.isprintable() else "?" for char in str(value)[:41])
    return f"{text[:40]}…" if len(text) > 40 else text


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
