"""The words for settings and their values, which the log stores as names and codes."""

from typing import Final

from django.utils.formats import number_format
from django.utils.translation import get_language, gettext, pgettext_lazy

from tournaments.formats.registry import FORMATS

SETTING_NAMES: Final = {
    "format": pgettext_lazy("setting of an event", "format"),
    # Translators: Online, or at real tables.
    "venue": pgettext_lazy("setting of an event", "venue"),
    "ruleset": pgettext_lazy("setting of an event", "ruleset"),
    "table_size": pgettext_lazy("setting of an event", "table size"),
    "deals": pgettext_lazy("setting of an event", "deals"),
    "rated": pgettext_lazy("setting of an event", "rated"),
    "starts_at": pgettext_lazy("setting of an event", "starts at"),
    "time_zone": pgettext_lazy("setting of an event", "time zone"),
    "check_in_minutes": pgettext_lazy("setting of an event", "check in minutes"),
    "name": pgettext_lazy("setting of an event", "name"),
    "description": pgettext_lazy("setting of an event", "description"),
    "rounds": pgettext_lazy("setting of an event", "rounds"),
    "final": pgettext_lazy("setting of an event", "final"),
    "minutes": pgettext_lazy("setting of an event", "minutes"),
    "game_minutes": pgettext_lazy("setting of an event", "game minutes"),
    # Translators: How long a player has to come to their table.
    "grace_seconds": pgettext_lazy("setting of an event", "grace seconds"),
    # Translators: Whether rounds follow by themselves.
    "automatic": pgettext_lazy("setting of an event", "automatic"),
    # Translators: The break between rounds.
    "pause_seconds": pgettext_lazy("setting of an event", "pause seconds"),
    "max_entries": pgettext_lazy("setting of an event", "max entries"),
    "guests": pgettext_lazy("setting of an event", "guests"),
    "private": pgettext_lazy("setting of an event", "private"),
    "season": pgettext_lazy("setting of an event", "season"),
    "repeat": pgettext_lazy("setting of an event", "repeat"),
}
# Their values are people's own text, or the same in every language.
_VERBATIM: Final = ("name", "description", "ruleset", "time_zone")

_WORDS: Final = {
    # Translators: Yes, as the value of a setting.
    "True": pgettext_lazy("value in the log", "True"),
    # Translators: No, as the value of a setting.
    "False": pgettext_lazy("value in the log", "False"),
    # Translators: The setting was left empty.
    "None": pgettext_lazy("value in the log", "None"),
    "entered": pgettext_lazy("player", "entered"),
    # Translators: On the waiting list.
    "waiting": pgettext_lazy("player", "waiting"),
    "withdrawn": pgettext_lazy("player", "withdrawn"),
    "online": pgettext_lazy("value in the log", "online"),
    # Translators: The event is played at real tables.
    "table": pgettext_lazy("value in the log", "table"),
    "weekly": pgettext_lazy("value in the log", "weekly"),
    "monthly": pgettext_lazy("value in the log", "monthly"),
}


def value_in_words(value: object, setting: str = "") -> str:
    if isinstance(value, float):
        return number_format(value)
    text = str(value)
    # In English the format's key stays, since programs have always been sent that.
    if setting == "format" and text in FORMATS and get_language() != "en":
        return gettext(FORMATS[text].label)
    return text if setting in _VERBATIM else str(_WORDS.get(text, text))
