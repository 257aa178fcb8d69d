from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from config.common.api.routes import StrictSerializer
from games.matchmaking import challenges
from games.matchmaking.models import Challenge, ChallengeStatus
from games.play.api.serializers import RulesetField
from games.ratings.api import ForecastSerializer


class NewChallengeSerializer(StrictSerializer):
    to = serializers.CharField(max_length=150, help_text="A username.")
    ruleset = RulesetField()
    rated = serializers.BooleanField(default=False)


class PlayerChallengeSerializer(serializers.ModelSerializer[Challenge]):
    to = serializers.CharField(source="recipient.username")
    ruleset = serializers.SlugField(source="ruleset.slug")
    status = serializers.ChoiceField(ChallengeStatus.values)
    game = serializers.CharField(source="game_id", allow_null=True)
    forecasts = serializers.SerializerMethodField(help_text="The sender's comes first.")
    unrated_reason = serializers.SerializerMethodField()

    class Meta:
        model = Challenge
        fields = (
            "id status game to ruleset rated created_at ends_at forecasts unrated_reason".split()
        )

    @extend_schema_field(ForecastSerializer(many=True))
    def get_forecasts(self, challenge: Challenge) -> list[dict[str, Any]]:
        return [ForecastSerializer(each).data for each in challenges.forecasts_for(challenge)]

    def get_unrated_reason(self, challenge: Challenge) -> str | None:
        return challenges.why_unrated(challenge)

    def get_fields(self) -> dict[str, Any]:
        # "from" is a keyword, so it cannot be declared like the others.
        return super().get_fields() | {"from": serializers.CharField(source="sender.username")}


class QueueSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(allow_null=True, help_text="Null while the caller waits.")
