"""Puts the lines of the log into words, in the reader's language."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Final, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from games.models import DELETED_NAME
from tournaments.log.codes import Logged
from tournaments.models import Action, Tournament

# Stands for a person until `with_names` has looked them all up at once.
_MENTION: Final = re.compile(r"\[(entry|user) (\d{1,12})\]")


def with_names(event: Tournament, actions: Iterable[Action]) -> list[Action]:
    """Fills in each line's `what`, `before` and `after`, with the names that people have now."""
    actions = list(actions)
    for action in actions:
        if action.code:
            action.what, action.before, action.after = _in_words(Logged(action.code), action.params)
    text = " ".join(f"{each.what} {each.before} {each.after}" for each in actions)
    users = User.objects.filter(
        pk__in={pk for kind, pk in _MENTION.findall(text) if kind == "user"}
    )
    names = {
        "entry": dict(event.entries.values_list("id", "name")),
        "user": dict(users.values_list("id", "username")),
    }
    for action in actions:
        for part in ("what", "before", "after"):
            named = _MENTION.sub(
                lambda m: names[m[1]].get(int(m[2]), DELETED_NAME), getattr(action, part)
            )
            setattr(action, part, named)
    return actions


def _in_words(code: Logged, params: Mapping[str, Any]) -> tuple[str, str, str]:
    line, values = _LINES[code], dict(params)
    if "entry" in params:
        values["entry"] = _entry(params["entry"])
    if "setting" in params:
        name = params["setting"]
        values["setting"] = _(_SETTINGS.get(name, name))
    before, after = (line.show(params[at]) if at in params else "" for at in ("before", "after"))
    return _(line.sentence) % values, before, after


def _entry(pk: int) -> str:
    return f"[entry {pk}]"


def _entries(pks: Sequence[int]) -> str:
    return ", ".join(map(_entry, pks))


def _user(pk: int) -> str:
    return f"[user {pk}]"


def _privacy(is_private: bool) -> str:
    return _("private") if is_private else _("public")


def describe_pairings(tables: Sequence[Sequence[int]]) -> str:
    def describe(entries: Sequence[int]) -> str:
        if len(entries) == 1:
            return _("%(entry)s (bye)") % {"entry": _entry(entries[0])}
        # Translators: Stands between the players at a table.
        return _(" v ").join(map(_entry, entries))

    return "; ".join(map(describe, tables))


def _result(seats: Sequence[Mapping[str, Any]]) -> str:
    def describe(seat: Mapping[str, Any]) -> str:
        if seat["score"] is None:
            text = _("%(entry)s absent")
        elif seat["advances"]:
            text = _("%(entry)s %(score)d (goes on)")
        else:
            text = "%(entry)s %(score)d"
        return text % {"entry": _entry(seat["entry"]), "score": seat["score"]}

    return ", ".join(map(describe, seats))


def _labelled(message: str) -> Callable[[object], str]:
    return lambda value: _(message) % {"value": value}


class _Line(NamedTuple):
    sentence: str
    # Words the `before` and `after` parameters.
    show: Callable[[Any], str] = str


_status = _labelled(gettext_noop("status: %(value)s"))
_paused = _labelled(gettext_noop("paused: %(value)s"))
_checked_in = _labelled(gettext_noop("checked in: %(value)s"))
_asked_bye = _labelled(gettext_noop("asked bye: %(value)s"))

_LINES: Final = {
    Logged.CREATED: _Line(gettext_noop("Created the event")),
    Logged.SETTING_CHANGED: _Line(gettext_noop("Changed “%(setting)s”")),
    Logged.MADE_PRIVATE: _Line(
        gettext_noop("Made the event private, since it has a roster"), _privacy
    ),
    Logged.ORGANISER_ADDED: _Line(gettext_noop("Added an organiser"), _user),
    Logged.ORGANISER_REMOVED: _Line(gettext_noop("Removed an organiser"), _user),
    Logged.CHECK_IN_OPENED: _Line(gettext_noop("Opened check-in")),
    Logged.STARTED: _Line(gettext_noop("Started the event")),
    Logged.PAUSED: _Line(gettext_noop("Paused"), _paused),
    Logged.PAUSED_AFTER_OUTAGE: _Line(
        gettext_noop("Paused, since the server was not running when it was needed")
    ),
    Logged.RESUMED: _Line(gettext_noop("Resumed"), _paused),
    Logged.CLOCK_RESTARTED: _Line(gettext_noop("Restarted the clock")),
    Logged.TIME_UP: _Line(gettext_noop("Time is up")),
    Logged.ENDED_EARLY: _Line(gettext_noop("Ended the event early")),
    Logged.CANCELLED: _Line(gettext_noop("Cancelled the event")),
    Logged.CANCELLED_WITH_TOO_FEW: _Line(
        gettext_noop("Cancelled the event, since too few had entered")
    ),
    Logged.CANCELLED_WITHOUT_ORGANISER: _Line(
        gettext_noop("Cancelled the event, since it has no organiser left")
    ),
    Logged.ROUND_STARTED: _Line(gettext_noop("Started round %(round)d"), describe_pairings),
    Logged.ROUND_STARTED_BY_HAND: _Line(
        gettext_noop("Started round %(round)d by hand"), describe_pairings
    ),
    Logged.ROUND_TAKEN_BACK: _Line(gettext_noop("Took back round %(round)d"), describe_pairings),
    Logged.RESULT_ENTERED: _Line(
        gettext_noop("Entered table %(table)d of round %(round)d"), _result
    ),
    Logged.RESULT_CORRECTED: _Line(
        gettext_noop("Corrected table %(table)d of round %(round)d"), _result
    ),
    Logged.ENTRIES_ADDED: _Line(gettext_noop("Added entries"), _entries),
    Logged.ENTRY_RENAMED: _Line(gettext_noop("Renamed %(entry)s")),
    Logged.ENTRY_WITHDRAWN: _Line(gettext_noop("Withdrew %(entry)s"), _status),
    Logged.ENTRY_BROUGHT_BACK: _Line(gettext_noop("Brought back %(entry)s"), _status),
    Logged.ENTRY_UNPAUSED: _Line(gettext_noop("Brought back %(entry)s"), _paused),
    Logged.ENTRY_CHECKED_IN: _Line(gettext_noop("Checked in %(entry)s"), _checked_in),
    Logged.ENTRY_PAUSED: _Line(gettext_noop("Paused %(entry)s"), _paused),
    Logged.ENTRY_PROMOTED: _Line(gettext_noop("Gave a place to %(entry)s"), _status),
    Logged.ENTRY_RESEEDED: _Line(gettext_noop("Reseeded %(entry)s"), _entries),
    Logged.BYE_SET: _Line(gettext_noop("Set the next round’s bye for %(entry)s"), _asked_bye),
    Logged.NOT_CHECKED_IN_WITHDRAWN: _Line(
        gettext_noop("Withdrew those who had not checked in"), _entries
    ),
    Logged.ABSENTEES_WITHDRAWN: _Line(
        gettext_noop("Withdrew those who were absent twice running"), _entries
    ),
    Logged.RESEEDED_BY_LOT: _Line(gettext_noop("Reseeded by lot"), _entries),
    Logged.RESEEDED_BY_RATING: _Line(gettext_noop("Reseeded by rating"), _entries),
}
_SETTINGS: Final = {
    "format": gettext_noop("format"),
    "venue": gettext_noop("venue"),
    "ruleset": gettext_noop("ruleset"),
    "table_size": gettext_noop("table size"),
    "deals": gettext_noop("deals"),
    "rated": gettext_noop("rated"),
    "starts_at": gettext_noop("starts at"),
    "time_zone": gettext_noop("time zone"),
    "check_in_minutes": gettext_noop("check in minutes"),
    "name": gettext_noop("name"),
    "description": gettext_noop("description"),
    "rounds": gettext_noop("rounds"),
    "final": gettext_noop("final"),
    "minutes": gettext_noop("minutes"),
    "game_minutes": gettext_noop("game minutes"),
    "grace_seconds": gettext_noop("grace seconds"),
    "automatic": gettext_noop("automatic"),
    "pause_seconds": gettext_noop("pause seconds"),
    "max_entries": gettext_noop("max entries"),
    "guests": gettext_noop("guests"),
    "private": gettext_noop("private"),
}
