from django.core import exceptions
from django.shortcuts import get_object_or_404
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.authentication import reader, require_scope
from accounts.models import Scope, User
from config.api import ApiError, CursorPagination
from config.limits import Limit
from games import creation, store
from games.api.filters import filter_games
from games.api.serializers import ChangeGameSerializer, NewGameSerializer
from games.audiences import audience_of
from games.listings import listed_games
from games.live.writer import submit
from games.messages import NotACommandError, read_command
from games.models import Game
from games.moves import record_of
from games.pass_and_play import open_shared_game
from games.rules.state import Setup
from games.rules.step import Outcome, Refused, Snapshot
from games.rules.view import make_view
from games.write import Submission


def view_response(request: Request, game: Snapshot, status: int = 200) -> Response:
    insider = audience_of(game, reader(request)).sees_cards
    return Response(make_view(game, insider=insider), status, headers={"Cache-Control": "no-store"})


def _player_of(request: Request, setup: Setup) -> User:
    user = require_scope(request, Scope.PLAY).user
    # A guest may ask, and is told why the game is not rated.
    if setup.rated_asked and not user.is_guest:
        require_scope(request, Scope.COMPETE)
    return user


def _refusal(code: str, detail: str) -> ApiError:
    return ApiError(
        403 if code in ("not_a_player", "not_host", "missing_scope") else 409, code, detail
    )


class GamesView(APIView):
    def get(self, request: Request) -> Response:
        published = listed_games(reader(request)).filter(published_at__isnull=False)
        games = filter_games(request.query_params, published.only("published_at"))
        paginator = CursorPagination()
        page = paginator.paginate_queryset(games.order_by("-published_at", "-id"), request)
        loaded = store.load_many([game.id for game in page])
        return paginator.get_paginated_response(
            [
                make_view(loaded[game.id], insider=False) | {"published_at": game.published_at}
                for game in page
            ]
        )

    def post(self, request: Request) -> Response:
        Limit.RULE_CHECKS.spend(request.user.pk)
        serializer = NewGameSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        setup = serializer.validated_data["setup"]
        if (names := serializer.validated_data["local_players"]) is not None:
            try:
                game = open_shared_game(require_scope(request, Scope.PLAY).user, setup, names)
            except exceptions.ValidationError as error:
                raise ValidationError({"local_players": error.messages}) from None
            return view_response(request, game, 201)
        return view_response(request, creation.open_game(_player_of(request, setup), setup), 201)


class GameView(APIView):
    def get(self, request: Request, game_id: str) -> Response:
        return view_response(request, store.load(game_id))

    def patch(self, request: Request, game_id: str) -> Response:
        caller = require_scope(request, Scope.PLAY)
        Limit.RULE_CHECKS.spend(caller.user.pk)
        serializer = ChangeGameSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        command = serializer.as_command(store.load(game_id).setup)
        outcome, code, detail = submit(Submission.by(caller, game_id, command)).verdict
        if outcome is not Outcome.OK:
            raise _refusal(code, detail)
        return view_response(request, store.load(game_id))


class CommandsView(APIView):
    def post(self, request: Request, game_id: str) -> Response:
        caller = require_scope(request, Scope.PLAY)
        Limit.COMMANDS.spend(caller.user.pk)
        try:
            command_id, command = read_command(request.data)
        except NotACommandError as error:
            raise ValidationError({error.field: str(error)}) from None
        result = submit(Submission.by(caller, game_id, command, command_id))
        return Response(result.message(command_id))


class AgainView(APIView):
    def post(self, request: Request, game_id: str) -> Response:
        game = store.load(game_id)
        user = _player_of(request, game.setup)
        try:
            return view_response(request, store.load(creation.play_again(game, user)))
        except Refused as refusal:
            raise _refusal(refusal.verdict.code, refusal.verdict.detail) from None


class RecordView(APIView):
    def get(self, request: Request, game_id: str) -> Response:
        record = record_of(get_object_or_404(Game, id=game_id))
        if record is None:
            raise ApiError(
                409, "not_published", "A record appears once its game is over and unsealed."
            )
        return Response(record)
