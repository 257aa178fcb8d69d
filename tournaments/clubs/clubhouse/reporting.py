"""Telling the site's staff about an offensive club."""

from django.utils.translation import gettext as _

from accounts.chat.models import Report
from accounts.models import User
from config.common.api.errors import ApiError
from config.common.limits import Limit
from tournaments.clubs.clubhouse.chat import ClubChat
from tournaments.clubs.models import Club, Role


def report(reporter: User, club: Club, reason: str) -> Report:
    """A report is about a person, so it names the organiser of longest standing."""
    Limit.REPORTS.spend(reporter.pk)
    organisers = club.members.filter(role=Role.ORGANISER).exclude(user=reporter)
    if (answerable := organisers.order_by("-user__is_active", "id").first()) is None:
        raise ApiError(409, "own_club", _("You are this club’s only organiser."))
    place = ClubChat.key_of(club.id)
    return Report.objects.create(
        reporter=reporter, accused=answerable.user, reason=reason, place=place
    )
