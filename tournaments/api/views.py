from functools import cached_property
from io import BytesIO
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import MayVisit, reader, require_competitor, require_scope
from accounts.callers import Caller
from accounts.models import Scope, User
from config.address import invitation_address
from config.api import read_body, read_query
from games import store
from games.api.views import view_response
from tournaments import access, entries, results, roster_import, rounds, running, setup
from tournaments.api import serializers as shapes
from tournaments.loading import standings_of
from tournaments.models import Action, Entry, Round, Status, Tournament
from tournaments.presenting import with_names
from tournaments.roster import LARGEST_FILE


class EventView(generics.GenericAPIView[Any]):
    # Each method that changes something asks for its own scope.
    permission_classes = [MayVisit]

    @cached_property
    def event(self) -> Tournament:
        return get_object_or_404(Tournament, pk=self.kwargs["event_id"])

    @property
    def organiser(self) -> User:
        """Checked before the body is looked at."""
        user = require_scope(self.request, Scope.ORGANISE).user
        access.organised_by(self.kwargs["event_id"], user)
        return user

    def get_serializer_context(self) -> dict[str, Any]:
        caller = self.request.auth
        may_organise = isinstance(caller, Caller) and not caller.lacks(Scope.ORGANISE)
        if (
            may_organise
            and "event_id" in self.kwargs
            and self.event.is_organised_by(reader(self.request))
        ):
            return {"address_for_organiser": invitation_address(self.request._request)}
        return {}


class StatusQuery(serializers.Serializer[None]):
    status = serializers.ChoiceField(Status.values, required=False)


class TournamentsView(EventView, generics.ListAPIView[Tournament]):
    serializer_class = shapes.TournamentSerializer

    def get_queryset(self) -> QuerySet[Tournament]:
        listed = Tournament.objects.listed_for(reader(self.request)).select_related("owner")
        return listed.filter(**read_query(self.request, StatusQuery)).order_by("-created_at", "id")

    def post(self, request: Request) -> Response:
        owner = require_scope(request, Scope.ORGANISE).user
        event = setup.create(owner, read_body(request, shapes.SettingsSerializer))
        return Response(shapes.TournamentSerializer(event).data, 201)


class TournamentView(EventView):
    serializer_class = shapes.TournamentSerializer

    def get(self, request: Request, event_id: str) -> Response:
        return Response(shapes.TournamentSerializer(self.event).data)

    def patch(self, request: Request, event_id: str) -> Response:
        with running.changing(event_id, self.organiser) as event:
            setup.change(event, read_body(request, shapes.SettingsSerializer, partial=True))
        return Response(shapes.TournamentSerializer(event).data)

    def delete(self, request: Request, event_id: str) -> Response:
        setup.delete(event_id, self.organiser)
        return Response(status=204)


class EventActionView(EventView):
    serializer_class = shapes.TournamentSerializer

    def post(self, request: Request, event_id: str, action: str) -> Response:
        with running.changing(event_id, self.organiser) as event:
            running.ACTIONS[action](event)
        return Response(shapes.TournamentSerializer(event).data)


class EntriesView(EventView, generics.ListAPIView[Entry]):
    serializer_class = shapes.EntrySerializer

    def get_queryset(self) -> QuerySet[Entry]:
        return self.event.entries.order_by("seed", "id")

    def post(self, request: Request, event_id: str) -> Response:
        if "name" in request.data:
            with running.changing(event_id, self.organiser) as event:
                [entry] = entries.add_names(
                    event, [read_body(request, shapes.NewEntrySerializer)["name"]]
                )
        else:
            player = require_competitor(request)
            read_body(request, shapes.NewEntrySerializer)
            with running.changing(event_id, player) as event:
                entry = entries.enter(event, player)
        return Response(self.get_serializer(entry).data, 201)


class EntryActionView(EventView):
    serializer_class = shapes.EntrySerializer

    def post(self, request: Request, event_id: str, entry_id: int, action: str) -> Response:
        is_own = self.event.entries.filter(pk=entry_id, user=request.user.pk or 0).exists()
        user = require_scope(request, Scope.PLAY).user if is_own else self.organiser
        with access.changing_entry(event_id, entry_id, user) as (event, entry):
            entries.ACTIONS[action](event, entry)
        return Response(self.get_serializer(entry).data)


class RosterView(EventView):
    serializer_class = shapes.RosterSerializer

    def post(self, request: Request, event_id: str) -> Response:
        organiser, plain = self.organiser, request._request
        # The file is the body, whatever its type is said to be, or else a form's one file.
        is_form = plain.content_type == "multipart/form-data"
        file: Any = next(iter(plain.FILES.values()), BytesIO()) if is_form else plain
        data = file.read(LARGEST_FILE + 1)
        return Response(shapes.RosterSerializer(roster_import.add(event_id, organiser, data)).data)


class RoundsView(EventView, generics.ListAPIView[Round]):
    serializer_class = shapes.RoundSerializer

    def get_queryset(self) -> QuerySet[Round]:
        return self.event.played_rounds.prefetch_related("tables__seats").order_by("number")

    def post(self, request: Request, event_id: str) -> Response:
        with running.changing(event_id, self.organiser) as event:
            asked = read_body(request, shapes.NewRoundSerializer)
            fixed = [table["entries"] for table in asked["tables"]]
            played = running.start_round(event, fixed, asked["byes"])
        return Response(shapes.RoundSerializer(self.get_queryset().get(pk=played.pk)).data, 201)


class RoundView(EventView):
    serializer_class = shapes.RoundSerializer

    def delete(self, request: Request, event_id: str, number: int) -> Response:
        with running.changing(event_id, self.organiser) as event:
            rounds.take_back(event, number)
        return Response(status=204)


class ResultView(EventView):
    serializer_class = shapes.TableSerializer

    def put(self, request: Request, event_id: str, table_id: int) -> Response:
        with running.changing(event_id, self.organiser) as event:
            table = results.enter(event, table_id, **read_body(request, shapes.ResultSerializer))
        table.refresh_from_db()
        return Response(shapes.TableSerializer(table).data)


class PlayView(EventView):
    def post(self, request: Request, event_id: str) -> Response:
        player = require_competitor(request)
        with running.changing(event_id) as event:
            game_id = rounds.play_next_deal(event, get_object_or_404(event.entries, user=player))
        return view_response(request, store.load(game_id))


class StandingsView(EventView, generics.ListAPIView[Any]):
    serializer_class = shapes.StandingSerializer

    def get_queryset(self) -> Any:
        return standings_of(self.event)

    def get_serializer_context(self) -> dict[str, Any]:
        return {"names": dict(self.event.entries.values_list("id", "name"))}


class LogView(EventView, generics.ListAPIView[Action]):
    serializer_class = shapes.ActionSerializer

    def get_queryset(self) -> QuerySet[Action]:
        event = access.organised_by(self.kwargs["event_id"], self.organiser)
        return event.actions.select_related("user").order_by("-id")

    def paginate_queryset(self, queryset: Any) -> Any:
        return with_names(self.event, super().paginate_queryset(queryset) or [])
