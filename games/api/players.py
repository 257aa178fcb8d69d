"""Profiles, histories and rankings."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework import generics, serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import reader
from config.api import read_query
from config.paging import add_ranks
from games.daily.streaks import Streak
from games.history.bests import week_of
from games.history.forms import HistoryFilter
from games.history.models import ALL_TIME, Best, Result
from games.history.profiles import Profile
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
    provisional = serializers.BooleanField()

    class Meta:
        model = RatingChange
        fields = ["at", "rating", "change", "games", "provisional", "mu", "sigma"]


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


class AboutPlayer(generics.GenericAPIView[Any]):
    @cached_property
    def profile(self) -> Profile:
        return Profile.named(self.kwargs["username"], reader(self.request))


class ProfileView(AboutPlayer):
    serializer_class = ProfileSerializer

    def get(self, request: Request, username: str) -> Response:
        return Response(ProfileSerializer(self.profile).data)


class ResultsView(AboutPlayer, generics.ListAPIView[Result]):
    serializer_class = ResultSerializer

    def get_queryset(self) -> QuerySet[Result]:
        form = HistoryFilter(self.request.query_params)
        if not form.is_valid():
            raise ValidationError({name: list(map(str, why)) for name, why in form.errors.items()})
        return form.apply(self.profile.history().prefetch_related(None))

    def paginate_queryset(self, queryset: Any) -> Any:
        results = super().paginate_queryset(queryset) or []
        self.profile.add_rating_changes(results)
        return results


class RatingHistoryView(AboutPlayer, generics.ListAPIView[RatingChange]):
    serializer_class = RatingChangeSerializer

    def get_queryset(self) -> QuerySet[RatingChange]:
        return self.profile.rating_history(tables.require_ladder(self.kwargs["slug"]))


class RankingView(generics.ListAPIView[Rating]):
    serializer_class = RankingSerializer

    def get_queryset(self) -> QuerySet[Rating]:
        return Rating.objects.table(tables.require_ladder(self.kwargs["slug"]))

    def paginate_queryset(self, queryset: Any) -> Any:
        ratings = super().paginate_queryset(queryset) or []
        tables.rank(ratings)
        return ratings


class PeriodSerializer(serializers.Serializer[None]):
    period = serializers.ChoiceField(["all", "week"], default="all")


class SoloRankingView(generics.ListAPIView[Best]):
    serializer_class = SoloRankingSerializer

    def get_queryset(self) -> QuerySet[Best]:
        ruleset = get_object_or_404(Ruleset, slug=self.kwargs["slug"])
        all_time = read_query(self.request, PeriodSerializer)["period"] == "all"
        return Best.objects.table(ruleset.slug, ALL_TIME if all_time else week_of(timezone.now()))

    def paginate_queryset(self, queryset: Any) -> Any:
        bests = super().paginate_queryset(queryset) or []
        add_ranks(bests, queryset, "order")
        return bests
