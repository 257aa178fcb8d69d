"""Profiles, histories and rankings."""

from functools import cached_property
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import reader
from config.api.routes import ListRoute, PageQuery, Route
from config.paging import add_ranks
from games.daily.streaks import Streak
from games.history.bests import week_of
from games.history.models import ALL_TIME, Best, Outcome, Result
from games.history.profiles import Profile
from games.learn.blind_spots import Findings, Tendency
from games.learn.study import findings_for
from games.models import Ruleset
from games.ratings import tables
from games.ratings.models import Rating, RatingChange


class RatingSerializer(serializers.ModelSerializer[Rating]):
    provisional = serializers.BooleanField()

    class Meta:
        model = Rating
        fields = ["rating", "games", "provisional", "mu", "sigma"]


class RankingSerializer(RatingSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null until ranked.")
    username = serializers.CharField(source="user.username")

    class Meta(RatingSerializer.Meta):
        fields = ["rank", "username", "rating", "games", "provisional"]


class RatingChangeSerializer(serializers.ModelSerializer[RatingChange]):
    game = serializers.CharField(allow_null=True, help_text="Null if private to others.")
    provisional = serializers.BooleanField()

    class Meta:
        model = RatingChange
        fields = ["game", "at", "rating", "change", "games", "provisional", "mu", "sigma"]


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


class ResultSerializer(serializers.ModelSerializer[Result]):
    game = serializers.CharField(source="game_id")
    rating_change = serializers.IntegerField(allow_null=True)

    class Meta:
        model = Result
        fields = """
            game ruleset ended_at outcome rank score sets wrong sets_ms time_ms rated voided private
            rating_change
        """.split()


class PlayedSerializer(serializers.Serializer[Any]):
    ruleset = serializers.SlugField(source="ruleset.slug")
    games = serializers.IntegerField(source="tally.games")
    wins = serializers.IntegerField(source="tally.wins")
    sets = serializers.IntegerField(source="tally.sets")
    accuracy = serializers.FloatField(source="tally.accuracy", allow_null=True)
    set_ms = serializers.IntegerField(source="tally.set_ms", allow_null=True)


class RivalSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    games = serializers.IntegerField()
    ahead = serializers.IntegerField()
    level = serializers.IntegerField()
    behind = serializers.IntegerField()


class StreakSerializer(serializers.Serializer[Streak]):
    current = serializers.IntegerField()
    longest = serializers.IntegerField()


class ProfileSerializer(serializers.Serializer[Profile]):
    id = serializers.IntegerField(source="player.pk")
    username = serializers.CharField(source="player.username")
    name = serializers.CharField(source="player.name")
    is_guest = serializers.BooleanField(source="player.is_guest")
    joined_at = serializers.DateTimeField(source="player.date_joined")
    ratings = serializers.DictField(child=RatingSerializer())
    streak = StreakSerializer()
    played = PlayedSerializer(many=True)
    bests = PersonalBestSerializer(many=True)
    rivals = RivalSerializer(many=True)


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
        return self.profile.rating_history(ladder).annotate(game=Subquery(listed))


class RankingView(ListRoute):
    """A ladder's ranking. Those who are not ranked yet come last."""

    serializer_class = RankingSerializer

    def get_queryset(self) -> QuerySet[Rating]:
        return Rating.objects.table(tables.require_ladder(self.kwargs["slug"]))

    def describe(self, rows: list[Rating], table: Any) -> Any:
        tables.rank(rows)
        return super().describe(rows, table)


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


class TendencySerializer(serializers.Serializer[Tendency]):
    kind = serializers.CharField(help_text="A 1 for each property that differs, in a card's order.")
    name = serializers.CharField()
    offered = serializers.IntegerField()
    taken = serializers.IntegerField()
    expected = serializers.FloatField(help_text="By chance.")
    is_blind_spot = serializers.BooleanField()


class FindingsSerializer(serializers.Serializer[Findings]):
    choices = serializers.IntegerField()
    kinds = TendencySerializer(many=True, help_text="Empty until there are enough choices.")


class BlindSpotsView(AboutPlayer):
    """How often a player takes each kind of set, against what chance would give."""

    serializer_class = FindingsSerializer

    def get(self, request: Request, username: str) -> Response:
        return self.answer(findings_for(self.profile.player))
