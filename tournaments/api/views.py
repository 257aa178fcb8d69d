from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.functional import SimpleLazyObject, cached_property
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import MayVisit, reader, require_competitor, require_scope
from accounts.callers import Caller
from accounts.models import Scope, User
from config.common.address import invitation_address
from config.common.api.routes import ListRoute, PageQuery, Route
from games.history.api import AboutPlayer
from games.models import Game
from games.play import store
from games.play.api.schemas import VIEW
from games.play.api.views import view_response
from games.records.api import ExportView
from tournaments import access, entries, results, rounds, running, setup
from tournaments.api import serializers as schemas
from tournaments.brackets.drawing import stages_of
from tournaments.clubs import events as club_events
from tournaments.loading import load, standings_of
from tournaments.log.sentences import with_names
from tournaments.models import Action, Entry, Round, Status, Tournament
from tournaments.presenting import placings_of


class EventView(Route):
    # Each method that changes something asks for its own scope.
    permission_classes = [MayVisit]

    @cached_property
    def event(self) -> Tournament:
        return get_object_or_404(Tournament, pk=self.kwargs["event_id"])

    @property
    def organiser(self) -> User:
        """The caller, if they may organise this event. Use it before reading the body."""
        user = require_scope(self.request, Scope.ORGANISE).user
        access.organised_by(self.kwargs["event_id"], user)
        return user

    @property
    def able_to_organise(self) -> User | None:
        caller = getattr(self.request, "auth", None)
        is_able = isinstance(caller, Caller) and not caller.lacks(Scope.ORGANISE)
        return caller.user if caller and is_able else None

    def get_serializer_context(self) -> dict[str, Any]:
        user = self.able_to_organise
        context: dict[str, Any] = {"viewer": reader(self.request) or user}
        if user and "event_id" in self.kwargs and self.event.is_organised_by(user):
            context["address_for_organiser"] = invitation_address(self.request)
        return context


class StatusQuery(PageQuery):
    status = serializers.ChoiceField(Status.values, required=False)
    club = serializers.CharField(max_length=40, required=False, help_text="A club's or class's id.")


class TournamentsView(EventView, ListRoute):
    """Public events, the caller's own and those of their clubs, newest first."""

    serializer_class = schemas.TournamentSerializer
    query_serializer = StatusQuery

    def get_queryset(self) -> QuerySet[Tournament]:
        viewer = reader(self.request) or self.able_to_organise
        listed = Tournament.objects.listed_for(viewer).select_related("owner", "series")
        return listed.filter(**self.query).order_by("-created_at", "id")

    @extend_schema(
        request=schemas.NewEventSerializer,
        responses={201: schemas.TournamentSerializer},
        examples=[
            OpenApiExample(
                "An example",
                {"name": "Club night", "format": "swiss", "ruleset": "classic", "venue": "table"},
                request_only=True,
            )
        ],
    )
    def post(self, request: Request) -> Response:
        """Organise an event."""
        owner = require_scope(request, Scope.ORGANISE).user
        values = dict(self.read_body(schemas.NewEventSerializer))
        club_id, usernames = values.pop("club", None), values.pop("usernames", [])
        if club_id:
            club = club_events.led_by(club_id, owner)
            return self.answer(club_events.create(club, owner, values, usernames), 201)
        return self.answer(setup.create(owner, values), 201)


class TournamentView(EventView):
    serializer_class = schemas.TournamentSerializer

    def get(self, request: Request, event_id: str) -> Response:
        """One event."""
        return self.answer(self.event)

    @extend_schema(
        request=schemas.SettingsSerializer,
        examples=[OpenApiExample("An example", {"rounds": 5}, request_only=True)],
    )
    def patch(self, request: Request, event_id: str) -> Response:
        """For an organiser: change its settings."""
        with running.changing(event_id, self.organiser) as event:
            setup.change(event, self.read_body(schemas.SettingsSerializer, partial=True))
        return self.answer(event)

    def delete(self, request: Request, event_id: str) -> Response:
        """For its owner, or an organiser of its club: delete it."""
        setup.delete(event_id, self.organiser)
        return Response(status=204)


class EventActionView(EventView):
    """For an organiser."""

    actions_in_words = {
        "check-in": "open check-in",
        "pause": "let nothing new start by itself",
        "resume": "end a pause",
        "restart-clock": "start the round's clock again",
        "finish": "end the event with the results so far",
        "cancel": "cancel the event",
    }
    serializer_class = schemas.TournamentSerializer

    @extend_schema(request=None)
    def post(self, request: Request, event_id: str, action: str) -> Response:
        with running.changing(event_id, self.organiser) as event:
            running.ACTIONS[action](event)
        return self.answer(event)


class EntriesView(EventView, ListRoute):
    """The entries, in seed order."""

    serializer_class = schemas.EntrySerializer

    def get_queryset(self) -> QuerySet[Entry]:
        return self.event.entries.order_by("seed", "id")

    @extend_schema(
        request=schemas.NewEntrySerializer,
        responses={201: schemas.EntrySerializer},
        examples=[OpenApiExample("An example", {"name": "Ada King"}, request_only=True)],
    )
    def post(self, request: Request, event_id: str) -> Response:
        """`{}` enters the caller. An organiser may send a name, or a club member's username."""
        if "name" in request.data or "username" in request.data:
            with running.changing(event_id, self.organiser) as event:
                asked = self.read_body(schemas.NewEntrySerializer)
                if "username" in asked:
                    entry = club_events.enter_member(event, asked["username"])
                else:
                    [entry] = entries.add_names(event, [asked["name"]])
        else:
            player = require_competitor(request)
            self.read_body(schemas.NewEntrySerializer)
            with running.changing(event_id, player) as event:
                entry = entries.enter(event, player)
        return self.answer(entry, 201)


class EntryActionView(EventView):
    """For its player or an organiser."""

    actions_in_words = {
        "withdraw": "withdraw an entry",
        "return": "come back after a withdrawal or a pause",
        "check-in": "check an entry in",
        "pause": "take a break from an arena",
    }
    serializer_class = schemas.EntrySerializer

    @extend_schema(request=None)
    def post(self, request: Request, event_id: str, entry_id: int, action: str) -> Response:
        is_own = self.event.entries.filter(pk=entry_id, user=request.user.pk or 0).exists()
        user = require_scope(request, Scope.PLAY).user if is_own else self.organiser
        with access.changing_entry(event_id, entry_id, user) as (event, entry):
            entries.ACTIONS[action](event, entry)
        return self.answer(entry)


class RoundsView(EventView, ListRoute):
    """The rounds, with their tables and results."""

    serializer_class = schemas.RoundSerializer

    def get_queryset(self) -> QuerySet[Round]:
        return self.event.played_rounds.prefetch_related("tables__seats").order_by("number")

    @extend_schema(
        request=schemas.NewRoundSerializer,
        responses={201: schemas.RoundSerializer},
        examples=[OpenApiExample("An example", {}, request_only=True)],
    )
    def post(self, request: Request, event_id: str) -> Response:
        """For an organiser: start the next round. The body may fix any part of it by hand."""
        with running.changing(event_id, self.organiser, starting=True) as event:
            asked = self.read_body(schemas.NewRoundSerializer)
            fixed = [table["entries"] for table in asked["tables"]]
            played = running.start_round(event, fixed, asked["byes"])
        return Response(schemas.RoundSerializer(self.get_queryset().get(pk=played.pk)).data, 201)


class RoundView(EventView):
    """For an organiser: take back the round that is on, if it has no results."""

    serializer_class = schemas.RoundSerializer

    def delete(self, request: Request, event_id: str, number: int) -> Response:
        with running.changing(event_id, self.organiser) as event:
            rounds.take_back(event, number)
        return Response(status=204)


class ResultView(EventView):
    """For an organiser: enter or correct a result."""

    serializer_class = schemas.TableSerializer

    @extend_schema(
        request=schemas.TableResultSerializer,
        examples=[
            OpenApiExample("An example", {"scores": {"1": 14}, "absent": [2]}, request_only=True)
        ],
    )
    def put(self, request: Request, event_id: str, table_id: int) -> Response:
        with running.changing(event_id, self.organiser) as event:
            table = results.enter(event, table_id, **self.read_body(schemas.TableResultSerializer))
        table.refresh_from_db()
        return self.answer(table)


class PlayView(EventView):
    """In a time trial: start or resume the caller's next deal."""

    @extend_schema(request=None, responses={200: VIEW})
    def post(self, request: Request, event_id: str) -> Response:
        player = require_competitor(request)
        with running.changing(event_id) as event:
            game_id = rounds.play_next_deal(event, get_object_or_404(event.entries, user=player))
        return view_response(request, store.load(game_id))


class StandingsView(EventView, ListRoute):
    """The standings, with the terms of their tie-breaks."""

    serializer_class = schemas.EventStandingSerializer

    def get_queryset(self) -> Any:
        return standings_of(self.event)

    def get_serializer_context(self) -> dict[str, Any]:
        # The schema's generator asks with no event.
        own = Entry.objects.filter(tournament=self.kwargs.get("event_id"))
        return {"entries": SimpleLazyObject(own.only("name", "player").in_bulk)}


class BracketView(EventView, ListRoute):
    """A knockout's stages in the order of play, with those to come. Empty until it begins."""

    serializer_class = schemas.StageSerializer

    def get_queryset(self) -> Any:
        return stages_of(load(self.event), is_over=self.event.is_over)


class LogView(EventView, ListRoute):
    """For an organiser: the log of actions, newest first."""

    serializer_class = schemas.ActionSerializer
    open_methods = ()

    def get_queryset(self) -> QuerySet[Action]:
        event = access.organised_by(self.kwargs["event_id"], self.organiser)
        return event.actions.select_related("user").order_by("-id")

    def describe(self, rows: list[Action], table: Any) -> Any:
        return super().describe(with_names(self.event, rows), table)


class EventExportView(EventView, ExportView):
    """The records of the event's published games, even if it is private."""

    def get_queryset(self) -> QuerySet[Game]:
        return Game.objects.of_tournament(self.event.id)


class PlacingsView(AboutPlayer, ListRoute):
    """Where a player finished in events, newest first."""

    serializer_class = schemas.PlacingSerializer

    def get_queryset(self) -> QuerySet[Entry]:
        return placings_of(self.profile.player, reader(self.request))
