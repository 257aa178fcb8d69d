"""The REST routes for running an event again, and for its coming dates."""

from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.common.api.routes import ListRoute, MomentField, StrictSerializer
from tournaments import running
from tournaments.api.serializers import TournamentSerializer
from tournaments.api.views import EventView
from tournaments.repeats import copying, planning, rhythm


class AgainSerializer(StrictSerializer):
    starts_at = MomentField(
        required=False, allow_null=True, help_text="By default, the same weekday and local time."
    )
    entries = serializers.BooleanField(default=False, help_text="Whether the entries come along.")


class ComingDateSerializer(serializers.Serializer[planning.ComingDate]):
    date = serializers.DateField(source="day", help_text="In the event's time zone.")
    starts_at = serializers.DateTimeField()
    skipped = serializers.BooleanField()
    tournament = serializers.CharField(
        source="event.id", allow_null=True, help_text="Once its event has been made."
    )


class SkipSerializer(StrictSerializer):
    date = serializers.DateField(help_text="One of the coming dates.")
    skipped = serializers.BooleanField(default=True, help_text="False brings the date back.")


class AgainView(EventView):
    serializer_class = TournamentSerializer

    @extend_schema(
        request=AgainSerializer,
        responses={201: TournamentSerializer},
        examples=[OpenApiExample("An example", {"entries": True}, request_only=True)],
    )
    def post(self, request: Request, event_id: str) -> Response:
        """For an organiser: make a new event with the same settings."""
        organiser, asked = self.organiser, self.read_body(AgainSerializer)
        with_entries = asked.pop("entries")
        made = copying.run_again(self.event, organiser, asked, with_entries=with_entries)
        return self.answer(made, 201)


class DatesView(EventView, ListRoute):
    """For an organiser: the next dates of an event that repeats."""

    serializer_class = ComingDateSerializer
    open_methods = ()

    def get_queryset(self) -> Any:
        organiser = self.organiser
        rhythm.require_planner(self.event, organiser)
        return planning.coming_dates(self.event.series)


class SkipView(EventView):
    serializer_class = SkipSerializer

    @extend_schema(
        responses={204: None},
        examples=[OpenApiExample("An example", {"date": "2031-03-18"}, request_only=True)],
    )
    def post(self, request: Request, event_id: str) -> Response:
        """For an organiser: skip a coming date, or bring it back."""
        organiser, asked = self.organiser, self.read_body(SkipSerializer)
        planning.set_skipped(self.event, organiser, asked["date"], skipped=asked["skipped"])
        return Response(status=204)


class LastPlayersView(EventView):
    serializer_class = TournamentSerializer

    @extend_schema(request=None)
    def post(self, request: Request, event_id: str) -> Response:
        """For an organiser: enter those who were in the event before this one in its series."""
        organiser = self.organiser
        with running.changing(event_id, organiser) as event:
            planning.enter_last_players(event, organiser)
        return self.answer(event)
