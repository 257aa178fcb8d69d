from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import reader
from config.common.api.routes import ListRoute, Route
from games.play import store
from games.ratings import tables
from games.ratings.explaining import explain
from games.ratings.forecasts import Forecast, forecasts_of
from games.ratings.models import Rating, RatingChange, RatingModel
from games.ratings.shares import Working
from games.ratings.tallies import Remark


class RatingSerializer(serializers.ModelSerializer[Rating]):
    provisional = serializers.BooleanField()
    margin = serializers.IntegerField(help_text="How far off the rating may be, either way.")

    class Meta:
        model = Rating
        fields = ["rating", "games", "provisional", "mu", "sigma", "margin"]


class RankingSerializer(RatingSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null until ranked.")
    username = serializers.CharField(source="user.username")

    class Meta(RatingSerializer.Meta):
        fields = ["rank", "username", "rating", "games", "provisional", "margin"]


class WorkingSerializer(serializers.Serializer[Working]):
    points = serializers.IntegerField(help_text="What the player's game counted as.")
    out_of = serializers.IntegerField()
    expected = serializers.FloatField()
    remarks = serializers.ListField(child=serializers.ChoiceField([each.value for each in Remark]))


class RatingChangeSerializer(serializers.ModelSerializer[RatingChange]):
    game = serializers.CharField(allow_null=True, help_text="Null if private to others.")
    provisional = serializers.BooleanField()
    margin = serializers.IntegerField()
    model = serializers.ChoiceField(RatingModel.values, source="rated_game.model")
    working = WorkingSerializer(allow_null=True, help_text="Null if rated on places.")
    explanation = serializers.SerializerMethodField()

    class Meta:
        model = RatingChange
        fields = """
            game at rating change games provisional mu sigma margin model working explanation
        """.split()

    def get_explanation(self, change: RatingChange) -> str:
        return explain(change, reader(self.context["request"]))


class PlayerChangeSerializer(RatingChangeSerializer):
    user_id = serializers.IntegerField()
    game = serializers.CharField(source="rated_game.game_id")

    class Meta(RatingChangeSerializer.Meta):
        fields = ["user_id", *RatingChangeSerializer.Meta.fields]


class ForecastSerializer(serializers.Serializer[Forecast]):
    user_id = serializers.IntegerField()
    rating = serializers.IntegerField()
    expected_share = serializers.FloatField(help_text="Of the sets, from 0 to 1.")
    best = serializers.IntegerField(help_text="The change for taking every set.")
    worst = serializers.IntegerField(help_text="The change for taking none, or resigning.")


class GameRatingsSerializer(serializers.Serializer[Any]):
    forecasts = ForecastSerializer(many=True, help_text="By seat, until the game is over.")
    changes = PlayerChangeSerializer(many=True, help_text="Once it is over, the best first.")


class GameRatingsView(Route):
    """What is at stake in a rated game, or what it did to its players' ratings."""

    serializer_class = GameRatingsSerializer

    def get(self, request: Request, game_id: str) -> Response:
        changes = RatingChange.objects.filter(rated_game__game=game_id, user__is_deleted=False)
        return self.answer(
            {
                "forecasts": forecasts_of(store.load(game_id)),
                "changes": changes.select_related("user", "rated_game").order_by("-change", "id"),
            }
        )


class RankingView(ListRoute):
    """A ladder's ranking. Those who are not ranked yet come last."""

    serializer_class = RankingSerializer

    def get_queryset(self) -> QuerySet[Rating]:
        return Rating.objects.table(tables.require_ladder(self.kwargs["slug"]))

    def describe(self, rows: list[Rating], table: Any) -> Any:
        tables.rank(rows)
        return super().describe(rows, table)
