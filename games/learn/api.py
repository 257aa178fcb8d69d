from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.history.api import AboutPlayer
from games.learn.blind_spots import Findings, Tendency
from games.learn.study import findings_for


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
