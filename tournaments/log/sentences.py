"""Puts the lines of the log into words, in the reader's language."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Final, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from accounts import privacy
from config.common.direction import isolated
from games.models import DELETED_NAME
from games.sentences.players import player_name
from tournaments.log.codes import Logged
from tournaments.log.values import SETTING_NAMES, value_in_words
from tournaments.models import Action, Tournament

# Stands for a person until `with_names` has looked them all up at once.
_MENTION: Final = re.compile(r"\[(entry|user) (\d{1,12})\]")
# In these lines `before` and `after` are somebody's own text, which may look like a mention.
_TYPED_BY_PEOPLE: Final = (Logged.SETTING_CHANGED, Logged.ENTRY_RENAMED)


def with_names(
    event: Tournament, actions: Iterable[Action], show_name: Callable[[str], str] = str
) -> list[Action]:
    """Fills in each line's `what`, `before` and `after`, with the names that people have now."""
    actions = list(actions)
    for action in actions:
        if action.code:
            action.what, action.before, action.after = _in_words(Logged(action.code), action.params)
    text = " ".join(f"{each.what} {each.before} {each.after}" for each in actions)
    users = privacy.peers_of(None).filter(
        pk__in={pk for kind, pk in _MENTION.findall(text) if kind == "user"}
    )
    names = {
        "entry": dict(event.entries.values_list("id", "name")),
        "user": dict(users.values_list("id", "username")),
    }
    for action in actions:
        for part in ("what",) if action.code in _TYPED_BY_PEOPLE else ("what", "before", "after"):
            named = _MENTION.sub(
                lambda m: show_name(player_name(names[m[1]].get(int(m[2]), DELETED_NAME))),
                getattr(action, part),
            )
            setattr(action, part, named)
    return actions


def _in_words(code: Logged, params: Mapping[str, Any]) -> tuple[str, str, str]:
    line, values = _LINES[code], dict(params)
    show = line.show
    if "entry" in params:
        values["entry"] = _entry(params["entry"])
    if "setting" in params:
        name = params["setting"]
        values["setting"] = SETTING_NAMES.get(name, name)
        show = partial(_setting_value, name)
    before, after = (show(params[at]) if at in params else "" for at in ("before", "after"))
    return _(line.sentence) % values, before, after


def _entry(pk: int) -> str:
    return f"[entry {pk}]"


def _entries(pks: Sequence[int]) -> str:
    return pgettext("list", ", ").join(map(_entry, pks))


def _user(pk: int) -> str:
    return f"[user {pk}]"


def _setting_value(setting: str, value: str) -> str:
    words = value_in_words(value, setting)
    # A start time is stored as digits and signs, which a right-to-left page would reorder.
    return isolated(words) if setting == "starts_at" else words


def _privacy(is_private: bool) -> str:
    return pgettext("event", "private") if is_private else pgettext("event", "public")


def describe_pairings(tables: Sequence[Sequence[int]]) -> str:
    def describe(entries: Sequence[int]) -> str:
        if len(entries) == 1:
            # Translators: "entry" is a player’s name, here and in all lines of the log.
            return _("%(entry)s (bye)") % {"entry": _entry(entries[0])}
        # Translators: Stands between the players at a table.
        return _(" v ").join(map(_entry, entries))

    return "; ".join(map(describe, tables))


def _result(seats: Sequence[Mapping[str, Any]]) -> str:
    def describe(seat: Mapping[str, Any]) -> str:
        if seat["score"] is None:
            text = _("%(entry)s absent")
        elif seat["advances"]:
            # Translators: A player, their score, and that they go through to the next round.
            text = _("%(entry)s %(score)s (goes on)")
        else:
            text = "%(entry)s %(score)s"
        return text % {"entry": _entry(seat["entry"]), "score": isolated(str(seat["score"]))}

    return pgettext("list", ", ").join(map(describe, seats))


def _labelled(message: str) -> Callable[[object], str]:
    return lambda value: _(message) % {"value": value_in_words(value)}


class _Line(NamedTuple):
    sentence: str
    # Words the `before` and `after` parameters.
    show: Callable[[Any], str] = str


_status = _labelled(gettext_noop("status: %(value)s"))
_paused = _labelled(gettext_noop("paused: %(value)s"))
_checked_in = _labelled(gettext_noop("checked in: %(value)s"))
# Translators: The value is the points for a round that the player will sit out.
_asked_bye = _labelled(gettext_noop("asked bye: %(value)s"))

_LINES: Final = {
    # Translators: The lines of the log say what an organiser did, whose name is shown below.
    Logged.CREATED: _Line(gettext_noop("Created the event")),
    Logged.SETTING_CHANGED: _Line(gettext_noop("Changed “%(setting)s”")),
    Logged.MADE_PRIVATE: _Line(
        gettext_noop("Made the event private, since it has a roster"), _privacy
    ),
    Logged.ORGANISER_ADDED: _Line(gettext_noop("Added an organiser"), _user),
    Logged.ORGANISER_REMOVED: _Line(gettext_noop("Removed an organiser"), _user),
    Logged.CHECK_IN_OPENED: _Line(gettext_noop("Opened check-in")),
    Logged.STARTED: _Line(gettext_noop("Started the event")),
    # Translators: A line of the log: the organiser paused the event.
    Logged.PAUSED: _Line(gettext_noop("Paused"), _paused),
    Logged.PAUSED_AFTER_OUTAGE: _Line(
        gettext_noop("Paused, since the server was not running when it was needed")
    ),
    Logged.PAUSED_FOR_PLAYERS: _Line(gettext_noop("Paused, since too few had entered yet")),
    # Translators: A line of the log: the organiser ended the event’s pause.
    Logged.RESUMED: _Line(gettext_noop("Resumed"), _paused),
    Logged.CLOCK_RESTARTED: _Line(gettext_noop("Restarted the clock")),
    Logged.TIME_UP: _Line(gettext_noop("Time is up")),
    Logged.ENDED_EARLY: _Line(gettext_noop("Ended the event early")),
    Logged.CANCELLED: _Line(gettext_noop("Cancelled the event")),
    Logged.CANCELLED_WITH_TOO_FEW: _Line(
        gettext_noop("Cancelled the event, since too few had entered")
    ),
    Logged.CANCELLED_NEVER_STARTED: _Line(
        gettext_noop("Cancelled the event, since nobody started it")
    ),
    Logged.BROUGHT_BACK: _Line(gettext_noop("Brought the event back after it was skipped")),
    Logged.CANCELLED_WITHOUT_ORGANISER: _Line(
        gettext_noop("Cancelled the event, since it has no organiser left")
    ),
    Logged.ROUND_STARTED: _Line(gettext_noop("Started round %(round)d"), describe_pairings),
    Logged.ROUND_STARTED_BY_HAND: _Line(
        gettext_noop("Started round %(round)d by hand"), describe_pairings
    ),
    Logged.ROUND_TAKEN_BACK: _Line(gettext_noop("Took back round %(round)d"), describe_pairings),
    Logged.RESULT_ENTERED: _Line(
        # Translators: The organiser typed in this table’s result.
        gettext_noop("Entered table %(table)d of round %(round)d"),
        _result,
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
    # Translators: The player came off the waiting list.
    Logged.ENTRY_PROMOTED: _Line(gettext_noop("Gave a place to %(entry)s"), _status),
    # Translators: The organiser changed this player’s starting rank.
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
