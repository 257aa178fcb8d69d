"""Entering many members of an event's club at once."""

from typing import Any

from django.utils.cache import add_never_cache_headers
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.common.api.routes import ListRoute, StrictSerializer
from tournaments import running
from tournaments.api.serializers import EntrySerializer
from tournaments.api.views import EventView
from tournaments.clubs import entrants
from tournaments.clubs import events as club_events
from tournaments.models import MOST_ENTRIES


class EntrantSerializer(serializers.Serializer[entrants.Entrant]):
    username = serializers.CharField()
    name = serializers.CharField(help_text="The name that the club knows, or else the username.")
    came_last_time = serializers.BooleanField()


class TickedSerializer(StrictSerializer):
    usernames = serializers.ListField(
        child=serializers.CharField(max_length=150), max_length=MOST_ENTRIES
    )


class EnteredSerializer(serializers.Serializer[Any]):
    added = EntrySerializer(many=True)


class EventMembersView(EventView, ListRoute):
    """For an organiser: the members of the event's club or class who could still be entered."""

    serializer_class = EntrantSerializer
    open_methods = ()

    def get_queryset(self) -> Any:
        return entrants.to_tick(self.event, self.organiser)

    def get(self, request: Request, **kwargs: Any) -> Response:
        response = super().get(request, **kwargs)
        add_never_cache_headers(response)
        return response

    @extend_schema(
        request=TickedSerializer,
        responses={201: EnteredSerializer},
        examples=[OpenApiExample("An example", {"usernames": ["ada"]}, request_only=True)],
    )
    def post(self, request: Request, event_id: str) -> Response:
        """For an organiser: enter these members, or none. Whoever has an entry is passed over."""
        with running.changing(event_id, self.organiser) as event:
            added = club_events.enter_members(event, self.read_body(TickedSerializer)["usernames"])
        return Response(EnteredSerializer({"added": added}).data, 201)
