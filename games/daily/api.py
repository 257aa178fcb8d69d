from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import reader, require_scope
from accounts.models import Scope
from config.common.address import invitation_address
from config.common.api.errors import ApiError
from config.common.api.routes import ListRoute, Route, StrictSerializer
from config.common.paging import add_ranks
from games.daily import attempts, days, presenting, schedule, second_looks, standings
from games.daily.models import Attempt, Challenge
from games.daily.streaks import Streak
from games.play import store
from games.play.api import schemas
from games.play.api.views import view_response
from games.rules.step import Refused


def _cards(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class ChallengeSerializer(serializers.ModelSerializer[Challenge]):
    closes_at = serializers.DateTimeField()
    table = _cards(allow_null=True, help_text="Null until the day has closed.")
    solutions = serializers.ListField(child=_cards(), allow_null=True)

    class Meta:
        model = Challenge
        fields = ["ruleset", "date", "number", "closes_at", "closed", "table", "solutions"]


class FoundLastSerializer(serializers.Serializer[Any]):
    cards = _cards()
    players = serializers.IntegerField()


class WholeChallengeSerializer(ChallengeSerializer):
    found_last = FoundLastSerializer(many=True)

    class Meta(ChallengeSerializer.Meta):
        fields = [*ChallengeSerializer.Meta.fields, "found_last"]


class StreakSerializer(serializers.Serializer[Streak]):
    current = serializers.IntegerField()
    longest = serializers.IntegerField()


class DayRankingSerializer(serializers.ModelSerializer[Attempt]):
    rank = serializers.IntegerField()
    username = serializers.CharField(source="user.username")
    game = serializers.CharField(source="game_id")

    class Meta:
        model = Attempt
        fields = ["rank", "username", "score", "time_ms", "game"]


class MonthRankingSerializer(serializers.Serializer[standings.MonthRow]):
    rank = serializers.IntegerField()
    username = serializers.CharField()
    points = serializers.FloatField()
    days = serializers.IntegerField()


class AttemptSerializer(serializers.ModelSerializer[Attempt]):
    ruleset = serializers.CharField(source="challenge.ruleset")
    date = serializers.DateField(source="challenge.date")
    game = serializers.CharField(source="game_id")
    finished = serializers.BooleanField(source="is_finished")
    ranked = serializers.BooleanField(source="is_ranked")

    class Meta:
        model = Attempt
        fields = [
            "ruleset",
            "date",
            "game",
            "kind",
            "finished",
            "ranked",
            "hinted",
            "score",
            "time_ms",
        ]


class StandingSerializer(serializers.Serializer[standings.Standing]):
    rank = serializers.IntegerField()
    field = serializers.IntegerField(help_text="How many are ranked, with the caller.")
    percent_beaten = serializers.IntegerField(allow_null=True)


class OwnAttemptSerializer(serializers.Serializer[Any]):
    attempt = AttemptSerializer()
    standing = StandingSerializer(allow_null=True, help_text="Where it stands, or would if ranked.")
    share = serializers.CharField(allow_null=True, help_text="A text that gives no card away.")


class TodaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    ends_at = serializers.DateTimeField()
    challenges = ChallengeSerializer(many=True)
    streak = StreakSerializer(help_text="The caller's.")
    streak_ends_at = serializers.DateTimeField(
        allow_null=True, help_text="An attempt must begin before this to keep the streak."
    )
    results = OwnAttemptSerializer(many=True, help_text="The caller's attempts at these.")


class DaysPlayedSerializer(serializers.Serializer[Any]):
    played = serializers.ListField(child=serializers.DateField())
    bridged = serializers.ListField(
        child=serializers.DateField(), help_text="Missed, but not by the caller's own calendar."
    )


class BarSerializer(serializers.Serializer[presenting.Bar]):
    from_seconds = serializers.IntegerField()
    players = serializers.IntegerField(source="count")
    own = serializers.BooleanField(source="is_own", help_text="The caller's time falls here.")


class TimesSerializer(serializers.Serializer[Any]):
    bars = BarSerializer(many=True)


class TodayView(Route):
    """Today's challenges, and the caller's results and streak."""

    serializer_class = TodaySerializer
    query_serializer = StrictSerializer

    def get(self, request: Request) -> Response:
        schedule.close_past_days()
        today, user = days.today(), reader(request)
        challenges, streak = schedule.challenges_on(today), Streak.of(user)
        own, address = attempts.own_attempts(challenges, user), invitation_address(request)
        return self.answer(
            {
                "date": today,
                "ends_at": days.ends_at(today),
                "challenges": challenges,
                "streak": streak,
                "streak_ends_at": streak.ends_at,
                "results": [presenting.outcome(each, address, streak) for each in own if each],
            }
        )


class CalendarView(Route):
    """The days of a month on which the caller finished a challenge."""

    serializer_class = DaysPlayedSerializer
    query_serializer = StrictSerializer
    open_methods = ()

    def get(self, request: Request, month: str) -> Response:
        streak = Streak.of(require_scope(request, Scope.READ).user)
        first = schedule.read_month(month)
        played, bridged = (
            sorted(day for day in marked if day.replace(day=1) == first)
            for marked in (streak.played, streak.bridged)
        )
        return self.answer({"played": played, "bridged": bridged})


class TimesView(Route):
    """How many ranked players took how long. The last bar also holds all who were slower."""

    serializer_class = TimesSerializer
    query_serializer = StrictSerializer

    def get(self, request: Request, slug: str, date: str) -> Response:
        challenge = schedule.find(slug, date)
        own = attempts.own_attempt(challenge, reader(request))
        return self.answer({"bars": presenting.histogram(challenge, own)})


class ArchiveView(ListRoute):
    """A daily's challenges, newest first."""

    serializer_class = ChallengeSerializer

    def get_queryset(self) -> QuerySet[Challenge]:
        schedule.challenges_on(days.today())
        schedule.close_past_days()
        slug = schedule.require_daily(self.kwargs["slug"])
        return schedule.so_far().filter(ruleset=slug).order_by("-date")


class ChallengeView(Route):
    """One day's challenge. Its cards and solutions come once it has closed."""

    serializer_class = WholeChallengeSerializer

    def get(self, request: Request, slug: str, date: str) -> Response:
        challenge = schedule.find(slug, date)
        last = [{"cards": cards, "players": n} for cards, n in standings.found_last(challenge)]
        return Response({**ChallengeSerializer(challenge).data, "found_last": last})


class AttemptView(Route):
    """Start or resume today's attempt. A registered player's token needs the scope `compete`."""

    @extend_schema(request=None, responses={200: schemas.VIEW})
    def post(self, request: Request, slug: str, date: str | None = None) -> Response:
        challenge, user = schedule.find(slug, date), require_scope(request, Scope.PLAY).user
        if not (user.is_guest or challenge.closed):
            require_scope(request, Scope.COMPETE)
        try:
            attempt = attempts.start(challenge, user)
        except Refused as refusal:
            raise ApiError(409, refusal.verdict.code, str(refusal)) from None
        response = view_response(request, store.load(attempt.game_id))
        second_looks.note(attempt, request, response)
        return response


class PastAttemptView(AttemptView):
    """Resume a day's attempt, or play a day that has closed, unranked."""


class DayRankingView(ListRoute):
    """One day's ranking."""

    serializer_class = DayRankingSerializer

    def get_queryset(self) -> QuerySet[Attempt]:
        challenge = schedule.find(self.kwargs["slug"], self.kwargs["date"])
        return challenge.attempts.ranked().select_related("user")

    def describe(self, rows: list[Attempt], table: Any) -> Any:
        add_ranks(rows, table, "order")
        return super().describe(rows, table)


class FollowedRankingView(DayRankingView):
    """One day's ranking of the caller and those whom they follow."""

    open_methods = ()

    def get_queryset(self) -> QuerySet[Attempt]:
        user = require_scope(self.request, Scope.READ).user
        challenge = schedule.find(self.kwargs["slug"], self.kwargs["date"])
        return standings.among_followed(challenge, user)


class MonthRankingView(ListRoute):
    """A month's ranking, by each player's best 20 percentiles."""

    serializer_class = MonthRankingSerializer

    def get_queryset(self) -> Any:
        slug, month = self.kwargs["slug"], schedule.read_month(self.kwargs["month"])
        return standings.month_ranking(schedule.require_daily(slug), month)
