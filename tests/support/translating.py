"""A made-up language for the whole site, which needs no catalogue file."""

import gettext
import re

from django.utils.translation import trans_real

CODE = "eo"


class _Marking(gettext.NullTranslations):
    def __init__(self, own):
        super().__init__()
        self.own = own

    def gettext(self, message):
        context, _, text = message.rpartition("\x04")
        if context in ("guest name", "date format") or not re.search("[a-z] [a-z]|^[A-Z%]", text):
            return self.own.get(text, message)
        return self.own.get(text, f"«{text}»")

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def to_language(self):
        return CODE


def offer_marked_language(settings, monkeypatch, own=()):
    """Offer `CODE`, which is English in «marks», but for the translations in `own`."""
    settings.LANGUAGES = [*settings.LANGUAGES, (CODE, "Marked")]
    monkeypatch.setitem(trans_real._translations, CODE, _Marking(dict(own)))
