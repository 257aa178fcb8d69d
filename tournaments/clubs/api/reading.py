from django.utils.translation import gettext as _

from config.common.api.errors import ApiError
from tournaments.clubs import access
from tournaments.clubs.api.common import ClubRoute
from tournaments.clubs.models import Member


class ClassReadingRoute(ClubRoute):
    """Reads what only a class has. For that, a token needs only to be able to read."""

    def reading_member(self) -> Member:
        is_class = self.club.is_class
        self.require_reader()
        if not is_class or self.own is None:
            raise ApiError(409, "not_a_class", _("This is for classes, and not for clubs."))
        return self.own

    def reading_teacher(self) -> None:
        access.taught_by(self.club.id, self.reading_member().user)
