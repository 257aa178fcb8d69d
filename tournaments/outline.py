"""How many rounds an event will have, and how long it may take."""

import math
from typing import Final

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.formats import knockout
from tournaments.models import Tournament

# Between rounds at real tables, people find seats, shuffle and hand in scores.
_CHANGEOVER_MINUTES: Final = 5


def outline(event: Tournament, entrants: int) -> str:
    """The event's rounds and length, as a sentence."""
    length = _duration(longest_minutes(event, entrants))
    if not event.has_rounds:
        # Translators: "It" is the event, and the length is such as "45 minutes" or "2 days".
        return _("It runs for %(length)s.") % {"length": length}
    rounds, final = _round_counts(event, entrants)
    if final:
        sentence = ngettext(
            # Translators: "final" counts rounds too. The length is such as "2 hours 5 minutes".
            "%(rounds)s round and %(final)d more for the final: up to %(length)s.",
            "%(rounds)s rounds and %(final)d more for the final: up to %(length)s.",
            rounds,
        )
    else:
        sentence = ngettext(
            "%(rounds)s round: up to %(length)s.", "%(rounds)s rounds: up to %(length)s.", rounds
        )
    return sentence % {
        "rounds": number_format(rounds, force_grouping=True),
        "final": final,
        "length": length,
    }


def longest_minutes(event: Tournament, entrants: int) -> int:
    if not event.has_rounds:
        return int(event.minutes)
    between = event.pause_seconds / 60 if event.is_online else _CHANGEOVER_MINUTES
    each = float(event.game_minutes + between)
    return 5 * math.ceil(sum(_round_counts(event, entrants)) * each / 5)


def _round_counts(event: Tournament, entrants: int) -> tuple[int, int]:
    """The rounds before the final, and those of the final."""
    has_final = event.final and "final" in event.kind.options
    final = knockout.round_count(min(event.final, entrants), 2) if has_final else 0
    return event.kind.expected_rounds(event, entrants, event.planned_rounds), final


def _duration(length: int) -> str:
    if length % 1440 == 0:
        days = length // 1440
        return ngettext("%(days)s day", "%(days)s days", days) % {
            "days": number_format(days, force_grouping=True)
        }
    hours, minutes = divmod(length, 60)
    amounts = {"hours": number_format(hours, force_grouping=True), "minutes": minutes}
    parts = {
        "hours": ngettext("%(hours)s hour", "%(hours)s hours", hours) % amounts,
        "minutes": ngettext("%(minutes)s minute", "%(minutes)s minutes", minutes) % amounts,
    }
    if hours and minutes:
        # Translators: A length of time, such as "2 hours 5 minutes".
        return _("%(hours)s %(minutes)s") % parts
    return parts["hours" if hours else "minutes"]
