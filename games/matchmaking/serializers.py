from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import User
from config.common.api.routes import StrictSerializer
from games.matchmaking.models import Challenge, ChallengeStatus
from games.play.api.serializers import RulesetField


class NewChallengeSerializer(StrictSerializer):
    to = serializers.CharField(max_length=150, help_text="A username.")
    ruleset = RulesetField()
    rated = serializers.BooleanField(default=False)

    def validate_to(self, username: str) -> User:
        if player := User.objects.find_active(username):
            return player
        raise serializers.ValidationError(_("There is no such player."))


class PlayerChallengeSerializer(serializers.ModelSerializer[Challenge]):
    to = serializers.CharField(source="recipient.username")
    ruleset = serializers.SlugField(source="ruleset.slug")
    status = serializers.ChoiceField(ChallengeStatus.values)
    game = serializers.CharField(source="game_id", allow_null=True)

    class Meta:
        model = Challenge
        fields = ["id", "status", "game", "to", "ruleset", "rated", "created_at", "ends_at"]

    def get_fields(self) -> dict[str, Any]:
        # "from" is a keyword, so it cannot be declared like the others.
        return super().get_fields() | {"from": serializers.CharField(source="sender.username")}


class QueueSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(allow_null=True, help_text="Null while the caller waits.")
