"""Who may open a class. Its pages and its API both come through here."""

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts import privacy
from accounts.models import User
from config.common.api.errors import ApiError
from tournaments.clubs.models import Club


def class_of(club_id: str, user: User | None) -> Club:
    """A class that the user is in. To anybody else it does not exist."""
    if not privacy.may_see(user, club_id):
        raise Http404
    return get_object_or_404(Club, pk=club_id)


def taught_by(club_id: str, user: User | None) -> Club:
    club = class_of(club_id, user)
    if user is None or user.is_pupil:
        raise ApiError(403, "not_teacher", _("Only this class’s teachers can do that."))
    return club
