from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import reader
from config.common.api.routes import Route, StrictSerializer
from games.learn.review import Moment, Review, Stall, review_for
from games.models import Game
from games.records.api import published_record


class CardsField(serializers.ListField):
    child = serializers.CharField()


class ReviewMoveSerializer(serializers.Serializer[Moment]):
    number = serializers.IntegerField(source="move", help_text="The move's, as in the record.")
    at_ms = serializers.IntegerField()
    seat = serializers.IntegerField()
    name = serializers.CharField()
    cards = CardsField()


class ReviewSetSerializer(ReviewMoveSerializer):
    took_ms = serializers.IntegerField()


class ReviewMistakeSerializer(ReviewMoveSerializer):
    reason = serializers.CharField()
    cost = serializers.CharField()


class StallSerializer(serializers.Serializer[Stall]):
    number = serializers.IntegerField(source="move", help_text="Of the move that ended it.")
    took_ms = serializers.IntegerField()
    ended_by = ReviewSetSerializer(allow_null=True, help_text="The set, if one was taken.")
    brought_cards = serializers.BooleanField(help_text="Whether more cards ended it.")
    table = CardsField(help_text="Empty in a memory game.")
    sets = serializers.ListField(child=CardsField(), help_text="Up to 6 that lay there.")


class ReviewSerializer(serializers.Serializer[Review]):
    names = serializers.ListField(child=serializers.CharField(), help_text="By seat.")
    length_ms = serializers.IntegerField()
    taken = ReviewSetSerializer(many=True)
    mistakes = ReviewMistakeSerializer(many=True)
    stalls = StallSerializer(many=True, help_text="The three longest.")
    announced_by = serializers.CharField(help_text="Who rightly said that no set was left.")
    cut_short = serializers.BooleanField(help_text="Only the first 3,000 moves are reviewed.")


class ReviewView(Route):
    """What a game's review page shows. It is a 409 until the game is over and unsealed."""

    serializer_class = ReviewSerializer
    query_serializer = StrictSerializer

    def get(self, request: Request, game_id: str) -> Response:
        game, viewer = get_object_or_404(Game, id=game_id), reader(request)
        return self.answer(review_for(viewer, game, published_record(game, viewer)))
