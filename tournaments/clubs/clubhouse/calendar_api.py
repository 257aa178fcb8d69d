from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import require_scope
from accounts.models import Scope
from config.common.address import invitation_address
from config.common.limits import Limit
from tournaments.clubs.clubhouse import calendar
from tournaments.clubs.clubhouse.api import OnlyClubRoute


class CalendarSerializer(serializers.Serializer[dict[str, str]]):
    url = serializers.URLField(help_text="Of the iCalendar feed. A member's is a secret.")


class CalendarView(OnlyClubRoute):
    serializer_class = CalendarSerializer
    open_methods = ("GET",)

    def get(self, request: Request, club_id: str) -> Response:
        """The address of the club's calendar. A member gets their own, with private events too."""
        club = self.club
        if self.own:
            self.require_reader()
        return self.answer({"url": invitation_address(request) + calendar.path_for(club, self.own)})

    @extend_schema(request=None)
    def post(self, request: Request, club_id: str) -> Response:
        """For a member: replace their address. The old one stops working."""
        own = self.own
        Limit.CLUB_CHANGES.spend(require_scope(request, Scope.PLAY).user.pk)
        if own is None:
            raise Http404
        calendar.replace_address(own)
        return self.answer({"url": invitation_address(request) + calendar.path_for(self.club, own)})
