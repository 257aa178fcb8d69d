"""Small languages for the catalogue of sentences."""

import re
from contextlib import contextmanager

from games.sentences import language


def _language(translate):
    return language.Language(
        gettext=translate,
        ngettext=lambda one, many, count: translate(one if count == 1 else many),
        pgettext=lambda context, message: translate(message),
        npgettext=lambda context, one, many, count: translate(one if count == 1 else many),
        number=language.ENGLISH.number,
    )


def _shout(message):
    return re.sub(r"%\(\w+\)S", lambda placeholder: placeholder[0].lower(), message.upper())


_GERMAN = {
    "red": "rot|rotes|rote",
    "shaded": "gestreift|gestreiftes|gestreifte",
    "one": "eins|ein|eine",
    "two": "zwei",
    "oval": "Oval|1",
    "ovals": "Ovale|2",
    "diamond": "Raute|2",
    "%(number)s %(shading)s %(color)s %(shape)s": "%(number)s %(color)s %(shading)s %(shape)s",
}

# English in capitals, so that whatever is in small letters was not translated.
SHOUTING = _language(_shout)
GERMAN_CARDS = _language(_GERMAN.__getitem__)


@contextmanager
def reading(chosen):
    token = language.override.set(chosen)
    try:
        yield
    finally:
        language.override.reset(token)
