from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from config.common.api.routes import ListRoute
from games.history.api import AboutPlayer
from tournaments.models import Seat
from tournaments.table_games import Opponent, TableGame, seats_seen_by


class TableOpponentSerializer(serializers.Serializer[Opponent]):
    name = serializers.CharField()
    score = serializers.IntegerField()
    place = serializers.IntegerField()


class TableGameSerializer(serializers.Serializer[TableGame]):
    tournament = serializers.CharField(source="event.id")
    name = serializers.CharField(source="event.name")
    ruleset = serializers.CharField(source="event.ruleset")
    round = serializers.IntegerField()
    played_at = serializers.DateTimeField(help_text="When its round began.")
    score = serializers.IntegerField()
    place = serializers.IntegerField()
    outcome = serializers.CharField(source="outcome.value", help_text="`won`, `tied` or `lost`.")
    opponents = TableOpponentSerializer(many=True)


class TableGamesView(AboutPlayer, ListRoute):
    """The games that a player played at real tables, newest first."""

    serializer_class = TableGameSerializer

    def get_queryset(self) -> QuerySet[Seat]:
        return seats_seen_by(self.profile.player, self.profile.viewer)

    def describe(self, rows: list[Seat], table: Any) -> Any:
        return super().describe(list(map(TableGame.at, rows)), table)
