"""The names of rulesets and the titles of games, in the reader's language.

What the site names is stored in English, since games and records are the same in every language.
It is translated only to be shown. What a person has named is never translated.
"""

import re
from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.built_in import built_in_slugs

# The stored titles that `games.daily` and `tournaments.online` give to their games.
_DAILY: Final = re.compile(r"(.+) #(\d+)(?: \((guest|archive)\))?")
_IN_EVENT: Final = re.compile(r"(.+) · (round|deal) (\d+)")
PLAY_OFF: Final = "Play-off"


def ruleset_text(slug: str, stored: str) -> str:
    """A ruleset's name or description. Those in `seeds/rulesets/` are in the catalogue."""
    return pgettext("ruleset", stored) if slug in built_in_slugs() else stored


def daily_title(variant: str, number: int, kind: str = "") -> str:
    titles = {
        # Translators: A daily challenge that a guest plays, unranked: "Puzzle #3 (guest)".
        "guest": _("%(variant)s #%(number)s (guest)"),
        # Translators: A past day's challenge, played again: "Puzzle #3 (archive)".
        "archive": _("%(variant)s #%(number)s (archive)"),
    }
    # Translators: A daily challenge: "Puzzle #3".
    title = titles.get(kind) or _("%(variant)s #%(number)s")
    return title % {"variant": variant, "number": number}


def game_title(slug: str, stored: str, tournament: str | None) -> str:
    """From a game's `ruleset`, `ruleset_name` and `tournament`."""
    if tournament:
        return _title_in_event(stored)
    if slug in built_in_slugs() and (daily := _DAILY.fullmatch(stored)):
        return daily_title(ruleset_text(slug, daily[1]), int(daily[2]), daily[3] or "")
    return ruleset_text(slug, stored)


def _title_in_event(stored: str) -> str:
    if stored == PLAY_OFF:
        # Translators: A short game that settles a tie in a tournament.
        return pgettext("title of a game", "Play-off")
    if not (parts := _IN_EVENT.fullmatch(stored)):
        return stored
    titles = {
        # Translators: The title of a game in a tournament: "Spring cup · round 2".
        "round": _("%(event)s · round %(number)s"),
        # Translators: The title of a game in a time trial, where everybody plays the same deals.
        "deal": _("%(event)s · deal %(number)s"),
    }
    return titles[parts[2]] % {"event": parts[1], "number": parts[3]}
