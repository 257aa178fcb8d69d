"""Made-up usernames for pupils, such as "brave-otter-42", which give no real name away."""

import re
import secrets
from collections.abc import Collection, Iterator, Sequence
from typing import Final

from anyascii import anyascii

from accounts.friendly_names import all_friendly_names
from accounts.models import NAME_LENGTH, User, name_key

_LONGEST_STEM: Final = NAME_LENGTH - len("-123456")
_random: Final = secrets.SystemRandom()


def make_up(names: Sequence[str], classmates: Collection[tuple[str, str]] = ()) -> list[str]:
    """A free username for each real name, in the active language.

    `classmates` has the name and username of each pupil so far. No two in a class share their
    words, so children can leave the number out, and nobody is called after a classmate.
    """
    stems = _stems([*names, *(name for name, _username in classmates)])
    in_use = {username.rpartition("-")[0] for _name, username in classmates}
    chosen = []
    for name in names:
        parts = _parts_of(name)
        fitting = (each for each in stems if each not in in_use and not _has_any(each, parts))
        # Only a name that was written to rule out every animal gets a bare number.
        in_use.add(stem := next(fitting, ""))
        chosen.append((stem, parts))
    return _numbered(chosen)


def gives_away(username: str, name: str) -> bool:
    return _has_any(username, _parts_of(name))


def _stems(names_in_class: list[str]) -> list[str]:
    words = {word for name in names_in_class for word in _words(name)}
    stems = [each.replace(" ", "-") for each in all_friendly_names() if len(each) <= _LONGEST_STEM]
    _random.shuffle(stems)
    return [stem for stem in stems if words.isdisjoint(_words(stem))]


def _numbered(chosen: list[tuple[str, set[str]]]) -> list[str]:
    """Two digits, and more only for those whose first tries are taken."""
    found: dict[int, str] = {}
    for digits in _lengths():
        tries = {}
        for place, (stem, parts) in enumerate(chosen):
            number = str(_random.randrange(10 ** (digits - 1), 10**digits))
            username = f"{stem}-{number}" if stem else number
            if place not in found and not _has_any(number, parts):
                tries[name_key(username)] = place, username
        taken = {*User.objects.filter(name_key__in=tries).values_list("name_key", flat=True)}
        taken.update(map(name_key, found.values()))
        found.update(each for key, each in tries.items() if key not in taken)
        if len(found) == len(chosen):
            break
    return [found[place] for place in range(len(chosen))]


def _lengths() -> Iterator[int]:
    yield from (2, 2, 2, 3, 3, 4, 5)
    while True:
        yield 6


def _words(text: str) -> list[str]:
    """In plain Latin letters, so that accents, case and script hide no likeness."""
    # Each Chinese character is a word.
    spaced = re.sub("([\u3400-\u9fff])", r" \1 ", text)
    return re.findall("[a-z]+|[0-9]+", re.sub("['`]", "", anyascii(spaced)).lower())


def _parts_of(name: str) -> set[str]:
    """Each word of two letters, and any three letters in a row: Wrenfield is no wren."""
    words = [word for word in _words(name) if len(word) > 1]
    return {word[at : at + 3] for word in words for at in range(max(1, len(word) - 2))}


def _has_any(text: str, parts: set[str]) -> bool:
    letters = "".join(_words(text))
    return any(part in letters for part in parts)
