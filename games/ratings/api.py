from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from config.common.api.routes import ListRoute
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


class RankingView(ListRoute):
    """A ladder's ranking. Those who are not ranked yet come last."""

    serializer_class = RankingSerializer

    def get_queryset(self) -> QuerySet[Rating]:
        return Rating.objects.table(tables.require_ladder(self.kwargs["slug"]))

    def describe(self, rows: list[Rating], table: Any) -> Any:
        tables.rank(rows)
        return super().describe(rows, table)
