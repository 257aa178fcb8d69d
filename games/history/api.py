"""Profiles, histories and solo rankings."""

from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.functional import cached_property
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import reader
from config.common.api.routes import ListRoute, PageQuery, Route
from config.common.paging import add_ranks
from games.daily.api import AttemptSerializer, StreakSerializer
from games.daily.models import Attempt, Kind
from games.history import teams
from games.history.bests import week_of
from games.history.models import ALL_TIME, Best, Outcome, Result, TeamResult
from games.history.profiles import Profile
from games.models import Ruleset
from games.ratings import tables
from games.ratings.api import (
    RatingChangeSerializer,
    RatingSerializer,
)
from games.ratings.models import RatingChange


class SoloSerializer(serializers.Serializer[Any]):
    score = serializers.IntegerField()
    time_ms = serializers.IntegerField()
    turns = serializers.IntegerField(allow_null=True)
    ended_at = serializers.DateTimeField()


class PersonalBestSerializer(SoloSerializer):
    ruleset = serializers.SlugField()


class SoloRankingSerializer(SoloSerializer):
    rank = serializers.IntegerField()
    username = serializers.CharField(source="user.username")

    def to_representation(self, instance: Best) -> dict[str, Any]:
        row = {"rank": instance.rank, "username": instance.user.username}
        return row | SoloSerializer(instance.result).data


class MemberSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    name = serializers.CharField()


class TeamBestSerializer(serializers.Serializer[TeamResult]):
    ruleset = serializers.SlugField()
    members = MemberSerializer(many=True)
    game = serializers.CharField(source="game_id")
    score = serializers.IntegerField()
    time_ms = serializers.IntegerField()
    ended_at = serializers.DateTimeField()


class TeamRankingSerializer(TeamBestSerializer):
    rank = serializers.IntegerField()


class ResultSerializer(serializers.ModelSerializer[Result]):
    game = serializers.CharField(source="game_id")
    rating_change = serializers.IntegerField(allow_null=True)
    rating_explanation = serializers.CharField(allow_null=True)

    class Meta:
        model = Result
        fields = """
            game ruleset ended_at outcome rank score sets wrong sets_ms time_ms rated voided private
            rating_change rating_explanation
        """.split()


class PlayedSerializer(serializers.Serializer[Any]):
    ruleset = serializers.SlugField(source="ruleset.slug")
    games = serializers.IntegerField(source="tally.games")
    wins = serializers.IntegerField(source="tally.wins")
    sets = serializers.IntegerField(source="tally.sets")
    accuracy = serializers.FloatField(source="tally.accuracy", allow_null=True)
    set_ms = serializers.IntegerField(source="tally.set_ms", allow_null=True)


class ScoreSerializer(serializers.Serializer[Any]):
    ahead = serializers.IntegerField()
    level = serializers.IntegerField()
    behind = serializers.IntegerField()


class RivalSerializer(ScoreSerializer):
    username = serializers.CharField()
    games = serializers.IntegerField()


class ProfileSerializer(serializers.Serializer[Profile]):
    id = serializers.IntegerField(source="player.pk")
    username = serializers.CharField(source="player.username")
    name = serializers.CharField(source="player.name")
    is_guest = serializers.BooleanField(source="player.is_guest")
    automated = serializers.BooleanField(source="player.is_automated")
    joined_at = serializers.DateTimeField(source="player.date_joined")
    ratings = serializers.DictField(child=RatingSerializer())
    streak = StreakSerializer()
    played = PlayedSerializer(many=True)
    bests = PersonalBestSerializer(many=True)
    team_bests = TeamBestSerializer(many=True, help_text="The latest 20.")
    rivals = RivalSerializer(many=True)
    score = ScoreSerializer(allow_null=True, help_text="The caller's, against this player.")


class AboutPlayer(Route):
    @cached_property
    def profile(self) -> Profile:
        return Profile.named(self.kwargs["username"], reader(self.request))


class ProfileView(AboutPlayer):
    """A player's profile."""

    serializer_class = ProfileSerializer

    def get(self, request: Request, username: str) -> Response:
        return self.answer(self.profile)


class ResultsQuery(PageQuery):
    ruleset = serializers.SlugField(required=False)
    outcome = serializers.ChoiceField(Outcome.values, required=False)
    rated = serializers.BooleanField(required=False)
    opponent = serializers.CharField(required=False, max_length=150)


class ResultsView(AboutPlayer, ListRoute):
    """How each of a player's games went, newest first."""

    serializer_class = ResultSerializer
    query_serializer = ResultsQuery

    def get_queryset(self) -> QuerySet[Result]:
        return self.profile.history(**self.query).prefetch_related(None)

    def describe(self, rows: list[Result], table: Any) -> Any:
        self.profile.add_rating_changes(rows)
        self.profile.hide_private_rulesets(rows)
        return super().describe(rows, table)


class RatingHistoryView(AboutPlayer, ListRoute):
    """A player's rating after each game, newest first."""

    serializer_class = RatingChangeSerializer

    def get_queryset(self) -> QuerySet[RatingChange]:
        ladder = tables.require_ladder(self.kwargs["slug"])
        listed = self.profile.history(game=OuterRef("rated_game__game")).order_by().values("game")
        changes = self.profile.rating_history(ladder).select_related("rated_game")
        return changes.annotate(game=Subquery(listed))


class PeriodQuery(PageQuery):
    period = serializers.ChoiceField(["all", "week"], default="all")


class SoloRankingView(ListRoute):
    """The best results of games played alone."""

    serializer_class = SoloRankingSerializer
    query_serializer = PeriodQuery

    def get_queryset(self) -> QuerySet[Best]:
        ruleset = get_object_or_404(Ruleset, slug=self.kwargs["slug"])
        week = ALL_TIME if self.query["period"] == "all" else week_of(timezone.now())
        return Best.objects.table(ruleset.slug, week)

    def describe(self, rows: list[Best], table: Any) -> Any:
        add_ranks(rows, table, "order")
        return super().describe(rows, table)


class TeamRankingView(ListRoute):
    """Each team's best result in a cooperative ruleset."""

    serializer_class = TeamRankingSerializer
    query_serializer = PeriodQuery

    def get_queryset(self) -> QuerySet[TeamResult]:
        ruleset = get_object_or_404(Ruleset, slug=self.kwargs["slug"])
        return teams.ranking(ruleset.slug, all_time=self.query["period"] == "all")

    def describe(self, rows: list[TeamResult], table: Any) -> Any:
        add_ranks(rows, table, "order")
        return super().describe(rows, table)


class AttemptsView(AboutPlayer, ListRoute):
    """A player's attempts at the dailies, newest first."""

    serializer_class = AttemptSerializer

    def get_queryset(self) -> QuerySet[Attempt]:
        on_their_day = self.profile.player.attempts.exclude(kind=Kind.ARCHIVE)
        return on_their_day.select_related("challenge").order_by("-id")
