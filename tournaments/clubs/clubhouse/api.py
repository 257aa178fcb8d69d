"""The routes that only a club has. Those that it shares with a class are in `api/clubs.py`."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import require_scope
from accounts.chat.models import REASON_LENGTH
from accounts.models import Scope
from config.common.api.routes import ListRoute, PageQuery, StrictSerializer
from config.common.paging import add_ranks
from games.daily import schedule
from games.daily.api import DayRankingSerializer
from games.daily.models import Attempt
from games.history.api import PeriodQuery, SoloRankingSerializer
from games.history.bests import week_of
from games.history.models import ALL_TIME, Best
from games.models import Ruleset
from games.ratings.api import RankingSerializer
from games.ratings.models import Rating
from games.ratings.tables import require_ladder
from tournaments.clubs import access
from tournaments.clubs.api.clubs import ClubSerializer
from tournaments.clubs.api.common import ClubRoute
from tournaments.clubs.clubhouse import lifecycle, membership, rankings, reporting
from tournaments.clubs.models import Club, Removal
from tournaments.clubs.models.clubs import CLUB_NAME_LENGTH


class ClubSearchQuery(PageQuery):
    search = serializers.CharField(
        max_length=CLUB_NAME_LENGTH,
        default="",
        allow_blank=True,
        help_text="A part of the name or the description.",
    )


class RemovalSerializer(serializers.Serializer[Removal]):
    username = serializers.CharField(source="user.username")
    at = serializers.DateTimeField()


class ClubReportSerializer(StrictSerializer):
    reason = serializers.CharField(max_length=REASON_LENGTH)


class PublicClubsView(ClubRoute, ListRoute):
    """The public clubs, the largest first."""

    serializer_class = ClubSerializer
    query_serializer = ClubSearchQuery
    open_methods = ("GET",)

    def get_queryset(self) -> QuerySet[Club]:
        return Club.objects.directory(self.viewer, self.query["search"])


class InvitationView(ClubRoute):
    """The club that has this code, even one for members only. Asking joins nobody."""

    serializer_class = ClubSerializer
    open_methods = ("GET",)

    def get(self, request: Request, code: str) -> Response:
        club = access.club_with_code(code, self.viewer, request.META.get("REMOTE_ADDR"))
        return self.answer_club(club)


class OnlyClubRoute(ClubRoute):
    """A class has none of these routes."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.club = access.club_seen_by(kwargs["club_id"], self.viewer)


class CodeView(OnlyClubRoute):
    serializer_class = ClubSerializer

    @extend_schema(request=None)
    def post(self, request: Request, club_id: str) -> Response:
        """For an organiser: replace the club's code. The old one, and its link, stop working."""
        self.leader()
        lifecycle.replace_code(self.club)
        return self.answer_club(self.club)


class RemovalsView(OnlyClubRoute, ListRoute):
    """For an organiser: who was removed, and so cannot join. The latest comes first."""

    serializer_class = RemovalSerializer

    def get_queryset(self) -> QuerySet[Removal]:
        self.require_reader()
        club = access.club_organised_by(self.club.id, self.viewer)
        return club.active_removals


class RemovalView(OnlyClubRoute):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, club_id: str, username: str) -> Response:
        """For an organiser: let somebody who was removed join again."""
        self.leader()
        membership.readmit(self.club, username)
        return Response(status=204)


class ClubReportsView(OnlyClubRoute):
    @extend_schema(
        request=ClubReportSerializer,
        responses={204: None},
        examples=[OpenApiExample("A report", {"reason": "Its name is a slur."}, request_only=True)],
    )
    def post(self, request: Request, club_id: str) -> Response:
        """Report the club to the site's staff."""
        reporter = require_scope(request, Scope.PLAY).user
        reporting.report(reporter, self.club, self.read_body(ClubReportSerializer)["reason"])
        return Response(status=204)


class ClubRanking(OnlyClubRoute, ListRoute):
    open_methods = ("GET",)
    ranked_by = "order"

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.require_reader_unless_public()

    def describe(self, rows: list[Any], table: Any) -> Any:
        add_ranks(rows, table, self.ranked_by)
        return super().describe(rows, table)


class ClubRatingsView(ClubRanking):
    """The members by their rating on a ladder. Each has a rank, however few games they have."""

    serializer_class = RankingSerializer
    ranked_by = "-rating"

    def get_queryset(self) -> QuerySet[Rating]:
        return rankings.ratings(self.club, require_ladder(self.kwargs["slug"]))


class ClubBestsView(ClubRanking):
    """The members' best results of games played alone."""

    serializer_class = SoloRankingSerializer
    query_serializer = PeriodQuery

    def get_queryset(self) -> QuerySet[Best]:
        ruleset = get_object_or_404(Ruleset, slug=self.kwargs["slug"])
        week = ALL_TIME if self.query["period"] == "all" else week_of(timezone.now())
        return rankings.bests(self.club, ruleset.slug, week)


class ClubDailyView(ClubRanking):
    """The members' ranking in one day's challenge."""

    serializer_class = DayRankingSerializer

    def get_queryset(self) -> QuerySet[Attempt]:
        return rankings.daily(self.club, schedule.find(self.kwargs["slug"], self.kwargs["date"]))
