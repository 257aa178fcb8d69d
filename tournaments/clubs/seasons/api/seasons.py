from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.functional import cached_property
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import reader
from accounts.names import tidy_name
from config.common.api.routes import ListRoute, StrictSerializer
from tournaments.clubs.api.common import ClubRoute
from tournaments.clubs.models import Season
from tournaments.clubs.models.seasons import SEASON_NAME_LENGTH
from tournaments.clubs.seasons import changes, fixtures
from tournaments.clubs.seasons.scoring import Score
from tournaments.clubs.seasons.tables import Row, SeasonTable, table_of, tables_of


class NewSeasonSerializer(StrictSerializer):
    name = serializers.CharField(max_length=SEASON_NAME_LENGTH)
    points = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=changes.MOST_POINTS),
        max_length=changes.MOST_PLACES,
        validators=[changes.validate_points],
        help_text="For first place, second place and so on. Later places earn 0.",
    )
    best = serializers.IntegerField(
        min_value=1,
        max_value=fixtures.EVENTS_IN_A_SEASON,
        required=False,
        allow_null=True,
        help_text="How many of a player's events count. By default all do.",
    )

    def validate_name(self, name: str) -> str:
        return tidy_name(name, SEASON_NAME_LENGTH)


class SeasonChangesSerializer(NewSeasonSerializer):
    closed = serializers.BooleanField(help_text="Closing takes out the events that have not begun.")


class SeasonPlayerSerializer(serializers.Serializer[Row]):
    name = serializers.CharField(source="player.name")
    username = serializers.CharField(source="player.user.username", allow_null=True)
    player_id = serializers.CharField(source="player.id")
    points = serializers.FloatField()


class SeasonSerializer(serializers.Serializer[SeasonTable]):
    id = serializers.CharField(source="season.id")
    name = serializers.CharField(source="season.name")
    points = serializers.ListField(source="season.points", child=serializers.IntegerField())
    best = serializers.IntegerField(source="season.best", allow_null=True)
    closed = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField(source="season.created_at")
    champions = SeasonPlayerSerializer(many=True, help_text="Once it is closed.")

    def get_closed(self, table: SeasonTable) -> bool:
        return table.season.closed_at is not None


class SeasonResultSerializer(serializers.Serializer[Score]):
    number = serializers.SerializerMethodField(help_text="Among the season's finished events.")
    tournament = serializers.SerializerMethodField(
        help_text="Its id, unless it is private and not listed for the caller."
    )
    rank = serializers.IntegerField()
    points = serializers.FloatField()
    counts = serializers.BooleanField(help_text="False if it is dropped.")

    def get_number(self, score: Score) -> int:
        return int(self.context["numbers"][score.event])

    def get_tournament(self, score: Score) -> str | None:
        return score.event if score.event in self.context["listed"] else None


class SeasonStandingSerializer(SeasonPlayerSerializer):
    rank = serializers.IntegerField()
    events = serializers.SerializerMethodField(help_text="How many they took part in.")
    results = SeasonResultSerializer(many=True, source="scores")

    def get_events(self, row: Row) -> int:
        return len(row.scores)


class SeasonRoute(ClubRoute):
    open_methods: tuple[str, ...] = ("GET",)
    serializer_class: Any = SeasonSerializer

    @property
    def seasons(self) -> QuerySet[Season]:
        if self.request.method in ("GET", "HEAD"):
            self.require_reader_unless_public()
        return self.club.seasons.order_by("-created_at", "id")

    @cached_property
    def season(self) -> Season:
        return get_object_or_404(self.seasons, pk=self.kwargs["season_id"])


class SeasonsView(SeasonRoute, ListRoute):
    """The seasons of a club or class, newest first."""

    def get_queryset(self) -> QuerySet[Season]:
        return self.seasons

    def describe(self, rows: list[Season], table: Any) -> Any:
        return super().describe(tables_of(rows), table)

    @extend_schema(
        request=NewSeasonSerializer,
        responses={201: SeasonSerializer},
        examples=[
            OpenApiExample(
                "An example",
                {"name": "Spring", "points": [10, 7, 5, 3, 1], "best": 8},
                request_only=True,
            )
        ],
    )
    def post(self, request: Request, club_id: str) -> Response:
        """For its organisers or teachers: start a season."""
        season = changes.create(self.club, self.leader(), self.read_body(NewSeasonSerializer))
        return self.answer(table_of(season), 201)


class SeasonView(SeasonRoute):
    def get(self, request: Request, club_id: str, season_id: str) -> Response:
        """One season."""
        return self.answer(table_of(self.season))

    @extend_schema(
        request=SeasonChangesSerializer,
        examples=[OpenApiExample("An example", {"closed": True}, request_only=True)],
    )
    def patch(self, request: Request, club_id: str, season_id: str) -> Response:
        """For its organisers or teachers: change, close or reopen it."""
        user = self.leader()
        changes.edit(self.season, user, self.read_body(SeasonChangesSerializer, partial=True))
        return self.answer(table_of(self.season))

    def delete(self, request: Request, club_id: str, season_id: str) -> Response:
        """For its organisers or teachers: delete it. Its events stay."""
        self.leader()
        changes.delete(self.season)
        return Response(status=204)


class SeasonStandingsView(SeasonRoute, ListRoute):
    """A season's table, with each event's points."""

    serializer_class = SeasonStandingSerializer

    @cached_property
    def table(self) -> SeasonTable:
        return table_of(self.season)

    def get_queryset(self) -> Any:
        return self.table.rows

    def describe(self, rows: list[Row], table: Any) -> Any:
        context = {
            "numbers": {event.id: n for n, event in enumerate(self.table.finished, start=1)},
            "listed": fixtures.listed_for(self.season, reader(self.request)),
        }
        return list(map(SeasonStandingSerializer(context=context).to_representation, rows))


class SeasonEventView(SeasonRoute):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, club_id: str, season_id: str, event_id: str) -> Response:
        """For its organisers or teachers: put one of the club's events in the season."""
        user = self.leader()
        changes.put_in(self.season, event_id, user)
        return Response(status=204)

    def delete(self, request: Request, club_id: str, season_id: str, event_id: str) -> Response:
        """For its organisers or teachers: take an event out of the season."""
        user = self.leader()
        changes.take_out(self.season, event_id, user)
        return Response(status=204)
