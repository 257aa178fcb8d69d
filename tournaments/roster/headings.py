"""Says whether a cell is the heading of a column of names, and of which part of them."""

from enum import Enum, IntEnum, auto
from typing import Final, NamedTuple

from tournaments.roster import vocabulary as known
from tournaments.roster.vocabulary import words_in


class Part(Enum):
    WHOLE = auto()
    FIRST = auto()
    INFIX = auto()
    LAST = auto()
    # Just "name", which may be the whole or either part.
    ANY = auto()


class Certainty(IntEnum):
    """The surest comes first."""

    EXACT = auto()  # "Surname"
    PERSON = auto()  # "Pupil"
    MENTION = auto()  # "Which name shall we show?"
    HANDLE = auto()  # "Username"


class Heading(NamedTuple):
    certainty: Certainty
    part: Part


_NAMING: Final = known.NAME | known.WHOLE | known.FIRST | known.LAST
_HARMLESS: Final = known.SAYS_FIRST | known.SAYS_LAST | known.PERSON | known.FILLER | {"1", "2"}
# As in "studentname" and "Schülername".
_COMPOUNDS: Final = {who + name for who in known.PERSON for name in ("name", "naam", "namen")}


def read_heading(cell: str) -> Heading | None:
    listed = ["name" if word in _COMPOUNDS else word for word in words_in(cell)]
    words = set(listed)
    if "".join(listed) in known.HANDLE:
        return Heading(Certainty.HANDLE, Part.WHOLE)
    if words & known.INFIX:
        return Heading(Certainty.EXACT, Part.INFIX)
    if known.ASKS_NAME.search(" ".join(listed)) or _asks_for_more(listed):
        return Heading(Certainty.MENTION, Part.WHOLE)
    if words & known.OTHER and not ("middle" in words and words & known.SAYS_FIRST):
        return None
    if words & _NAMING:
        is_exact = words <= _NAMING | _HARMLESS | {"middle"}
        if not is_exact and listed[:2] == ["name", "of"] and not words & known.PERSON:
            return None
        return Heading(Certainty.EXACT if is_exact else Certainty.MENTION, _part(words))
    if words and words <= {"first", "last"}:
        return Heading(Certainty.EXACT, _part(words))
    if words & known.PERSON and words <= known.PERSON | known.FILLER:
        return Heading(Certainty.PERSON, Part.WHOLE)
    return None


def _asks_for_more(words: list[str]) -> bool:
    """Whether it asks for a name and more, as "Your name and class" does."""
    return any(
        name in known.NAME and link in known.AND and other in known.OTHER
        for name, link, other in zip(words, words[1:], words[2:], strict=False)
    ) and known.OTHER.isdisjoint(words[:-1])


def _part(words: set[str]) -> Part:
    first = bool(words & (known.FIRST | known.SAYS_FIRST))
    last = bool(words & (known.LAST | known.SAYS_LAST))
    # "Nom et prénom" names both parts, while "nom de famille" names one.
    both = words & known.NAME and words & (known.FIRST | known.LAST)
    if both or (first and last) or words & known.WHOLE or words & known.SAYS_WHOLE:
        return Part.WHOLE
    return Part.FIRST if first else Part.LAST if last else Part.ANY


def is_known_heading(cell: str) -> bool:
    """Whether it heads a column of any kind."""
    return bool(read_heading(cell) or known.OTHER.intersection(words_in(cell)))
