"""Puts a change of rating in words."""

from typing import Final

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.models import User
from config.common.direction import isolated
from games.ratings.models import RatingChange
from games.ratings.shares import Working
from games.ratings.tallies import Remark

_REMARKS: Final = {
    Remark.PENALTIES: gettext_lazy("Points lost by mistakes are taken off."),
    Remark.RESIGNED: gettext_lazy("Resigning counts as scoring nothing."),
    Remark.OUTLASTED: gettext_lazy("The sets that were left count for the player who stayed."),
    Remark.ABANDONED: gettext_lazy("The sets that were left count against whoever was behind."),
    Remark.NEWCOMERS: gettext_lazy("A game against newcomers counts for less."),
    Remark.FAVOURITE: gettext_lazy("A clear favourite gains less."),
    Remark.WON: gettext_lazy("A win never lowers a rating."),
}


def explain(change: RatingChange, reader: User | None) -> str:
    if (working := change.working) is None:
        return _("This game was rated on places alone.")
    is_own = reader is not None and reader.pk == change.user_id
    figures = {
        "points": working.points,
        "total": working.out_of,
        "expected": floatformat(working.expected, 1 if working.expected < 2 else -1),
        "name": "" if is_own else isolated(change.user.name),
    }
    score = (_own_score(working) if is_own else _others_score(working)) % figures
    return " ".join([score, *(str(_REMARKS[each]) for each in working.remarks)])


def _own_score(working: Working) -> str:
    if working.in_sets:
        # Translators: The number expected may have a decimal, as in 11.5.
        return ngettext(
            "You took %(points)s of %(total)s set, where %(expected)s were expected.",
            "You took %(points)s of %(total)s sets, where %(expected)s were expected.",
            working.out_of,
        )
    return ngettext(
        "Your game counts as %(points)s of %(total)s point, where %(expected)s were expected.",
        "Your game counts as %(points)s of %(total)s points, where %(expected)s were expected.",
        working.out_of,
    )


def _others_score(working: Working) -> str:
    if working.in_sets:
        return ngettext(
            "%(name)s took %(points)s of %(total)s set, where %(expected)s were expected.",
            "%(name)s took %(points)s of %(total)s sets, where %(expected)s were expected.",
            working.out_of,
        )
    return ngettext(
        "%(name)s’s game counts as %(points)s of %(total)s point, "
        "where %(expected)s were expected.",
        "%(name)s’s game counts as %(points)s of %(total)s points, "
        "where %(expected)s were expected.",
        working.out_of,
    )
