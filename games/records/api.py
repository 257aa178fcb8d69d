"""Published games: the list, the export and single records."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response, set_response_etag
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from msgspec import json
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import privacy
from accounts.api.authentication import reader
from accounts.models import User, name_key
from config.common.api.errors import ApiError
from config.common.api.routes import ListRoute, MomentField, PageQuery, Route, StrictSerializer
from config.common.api.wrapping import django_request
from config.common.limits import Limit
from config.common.locks import Lock
from config.common.streaming import download
from games.models import Game
from games.play import store
from games.play.api import schemas
from games.play.api.views import NewGameView
from games.play.disclosure import views_for
from games.play.listings import listed_games
from games.records import export
from games.rules.positions import Claim, claims_in, positions
from games.rules.record import Record
from games.rules.schemas import record_schema


class GameFilters(StrictSerializer):
    player = serializers.CharField(required=False, max_length=150, help_text="A username.")
    ruleset = serializers.SlugField(required=False, max_length=60)
    rated = serializers.BooleanField(required=False)
    tournament = serializers.SlugField(required=False, max_length=60, help_text="Its id.")
    since = MomentField(required=False, help_text="Published then or later. A date will do.")
    until = MomentField(required=False, help_text="Published before then. A date will do.")


class GameQuery(GameFilters, PageQuery):
    pass


class ExportQuery(GameFilters):
    after = serializers.SlugField(required=False, help_text="To resume: the last id that you got.")
    format = serializers.ChoiceField(list(export.FORMATS), default="ndjson")
    anonymous = serializers.BooleanField(
        default=False, help_text="Numbers take the place of names and ids, anew in each export."
    )


def filtered(games: QuerySet[Game], query: dict[str, Any]) -> QuerySet[Game]:
    wanted = {
        "seats__user__name_key": name_key(query["player"]) if "player" in query else None,
        "ruleset": query.get("ruleset"),
        "rated": query.get("rated"),
        "published_at__gte": query.get("since"),
        "published_at__lt": query.get("until"),
    }
    if "tournament" in query:
        games &= Game.objects.of_tournament(query["tournament"])
    given = {lookup: value for lookup, value in wanted.items() if value is not None}
    return games.filter(published_at__isnull=False, **given)


class PublishedGames(ListRoute):
    query_serializer = GameQuery

    @extend_schema(responses={200: schemas.VIEW})
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Published games, newest first. A private one is listed only for its players."""
        return super().get(request)

    def get_queryset(self) -> QuerySet[Game]:
        games = filtered(listed_games(reader(self.request)), self.query)
        return games.only("published_at").order_by("-published_at", "-id")

    def describe(self, rows: list[Game], table: Any) -> Any:
        loaded = store.load_many([game.id for game in rows])
        published_at = {game.id: game.published_at for game in rows}
        games = [loaded[game.id] for game in rows if game.id in loaded]
        views = views_for(reader(self.request), games)
        return [view | {"published_at": published_at[view["id"]]} for view in views]


class GamesView(PublishedGames, NewGameView):
    pass


class ExportView(Route):
    """The records of published games, oldest first, as a stream.

    NDJSON has a `Record` on each line. CSV has a row for each player of each game.
    `positions` is CSV with a row for each claim.
    """

    query_serializer = ExportQuery

    def get_queryset(self) -> QuerySet[Game]:
        return listed_games(None if self.is_for_research else reader(self.request))

    @property
    def is_for_research(self) -> bool:
        """Such a file is made to be passed on, so it lacks even the caller's private games."""
        return bool(self.query["anonymous"] or self.query["format"] == "positions")

    @extend_schema(responses={(200, "application/x-ndjson"): bytes, (200, "text/csv"): bytes})
    def get(self, request: Request, **kwargs: Any) -> HttpResponseBase:
        Limit.EXPORTS.spend(request.user.pk or request.META.get("REMOTE_ADDR"))
        games = filtered(self.get_queryset(), self.query)
        if self.is_for_research:
            games = games.filter(privacy.seen_by(None))
        if "after" in self.query:
            known = Game.objects.filter(privacy.seen_by(reader(request)))
            last = known.filter(id=self.query["after"]).first()
            if last is None or last.published_at is None:
                # Translators: "since" is a name in the API. Do not translate it.
                raise ValidationError({"after": _("No published game has this id. Use since.")})
            games = export.later_than(games, last.published_at, last.id)
        if "until" in self.query:
            # Wait for games that have a publication time but are not committed, or they are missed.
            with transaction.atomic():
                Lock.RESULTS.take()
        write, content_type, filename = export.FORMATS[self.query["format"]]
        chunks = write(games, reader(request), anonymous=self.query["anonymous"])
        return download(django_request(request), chunks, content_type, filename)


def published_record(game: Game, viewer: User | None) -> Record:
    record = export.record_of(game, viewer)
    if record is None:
        raise ApiError(
            409, "not_published", _("A record appears once its game is over and unsealed.")
        )
    return record


class RecordView(Route):
    """A game's record. It is a 409 until the game is over and unsealed."""

    @extend_schema(
        parameters=[
            OpenApiParameter("If-None-Match", str, "header", description="Its last `ETag`.")
        ],
        responses={200: schemas.RECORD, 304: OpenApiResponse(description="It has not changed.")},
    )
    def get(self, request: Request, game_id: str) -> HttpResponseBase:
        record = published_record(get_object_or_404(Game, id=game_id), reader(request))
        # Revalidated each time, since a record changes if its game is voided or a player deleted.
        headers = {"Cache-Control": "private, no-cache"}
        response = HttpResponse(json.encode(record), "application/json", headers=headers)
        set_response_etag(response)
        return get_conditional_response(request, response["ETag"], None, response) or response


class PositionsView(ListRoute):
    @extend_schema(responses={200: schemas.POSITION})
    def get(self, request: Request, **kwargs: Any) -> Response:
        """A published game's claims, each with its table and the sets that lay there."""
        return super().get(request)

    def get_queryset(self) -> Any:
        game = get_object_or_404(Game, id=self.kwargs["game_id"])
        return claims_in(published_record(game, reader(self.request)))

    def describe(self, rows: list[Claim], table: Any) -> Any:
        return list(positions(rows))


class RecordSchemaView(Route):
    """The JSON Schema of a record."""

    @extend_schema(responses=dict)
    def get(self, request: Request) -> Response:
        return Response(record_schema())
