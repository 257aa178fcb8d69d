"""Games in play."""

from django.core import exceptions
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import reader, require_scope
from accounts.models import Scope, User
from config.common.api.errors import ApiError
from config.common.api.routes import Route
from config.common.limits import Limit
from games.play import creation, store
from games.play.api import schemas
from games.play.api.serializers import (
    AgainQuery,
    ChangeGameSerializer,
    NewGameSerializer,
    SittingSerializer,
    TurnedSerializer,
)
from games.play.audiences import audience_of
from games.play.disclosure import view_for
from games.play.messages import NotACommandError, read_command
from games.play.pass_and_play import open_shared_game
from games.play.sitting import sitting_at
from games.play.write import Submission
from games.play.writer import submit
from games.rules.state import Setup
from games.rules.step import Outcome, Refused, Snapshot
from games.rules.view import turned_view
from games.sentences import refusals


def view_response(request: Request, game: Snapshot, status: int = 200) -> Response:
    viewer = reader(request)
    view = view_for(viewer, game, insider=audience_of(game, viewer).sees_cards)
    return Response(view, status, headers={"Cache-Control": "no-store"})


def _player_of(request: Request, setup: Setup) -> User:
    user = require_scope(request, Scope.PLAY).user
    # A guest may ask for a rated game without the scope, and is then told why it is not rated.
    if setup.rated_asked and not user.is_guest:
        require_scope(request, Scope.COMPETE)
    return user


def _refusal(code: str, detail: str) -> ApiError:
    is_forbidden = code in ("not_a_player", "not_host", "missing_scope")
    return ApiError(403 if is_forbidden else 409, code, str(detail))


class NewGameView(Route):
    @extend_schema(
        request=NewGameSerializer,
        responses={201: schemas.VIEW},
        examples=[OpenApiExample("Classic", {"ruleset": "classic"}, request_only=True)],
    )
    def post(self, request: Request) -> Response:
        """Open a game, and sit down as its host."""
        Limit.RULE_CHECKS.spend(request.user.pk)
        asked = self.read_body(NewGameSerializer)
        setup, names = asked["setup"], asked["local_players"]
        if names is None:
            game = creation.open_game(_player_of(request, setup), setup)
            return view_response(request, game, 201)
        try:
            game = open_shared_game(require_scope(request, Scope.PLAY).user, setup, names)
        except exceptions.ValidationError as error:
            raise ValidationError({"local_players": error.messages}) from None
        return view_response(request, game, 201)


class GameView(Route):
    @extend_schema(responses={200: schemas.VIEW})
    def get(self, request: Request, game_id: str) -> Response:
        """A game's view."""
        return view_response(request, store.load(game_id))

    @extend_schema(
        request=ChangeGameSerializer,
        responses={200: schemas.VIEW},
        examples=[OpenApiExample("Hints", {"rules": {"hints": True}}, request_only=True)],
    )
    def patch(self, request: Request, game_id: str) -> Response:
        """For the host, before the start: change the game's settings."""
        caller = require_scope(request, Scope.PLAY)
        Limit.RULE_CHECKS.spend(caller.user.pk)
        serializer = ChangeGameSerializer(data=dict(request.data))
        serializer.is_valid(raise_exception=True)
        command = serializer.as_command(store.load(game_id).setup)
        outcome, code, detail = submit(Submission.by(caller, game_id, command)).verdict
        if outcome is not Outcome.OK:
            raise _refusal(code, detail)
        return view_response(request, store.load(game_id))


class CommandsView(Route):
    """Send a command. It is a 200 with its result, whatever the outcome."""

    @extend_schema(
        request={"application/json": schemas.COMMAND}, responses={200: schemas.COMMAND_RESULT}
    )
    def post(self, request: Request, game_id: str) -> Response:
        caller = require_scope(request, Scope.PLAY)
        Limit.COMMANDS.spend(caller.user.pk)
        try:
            command_id, command = read_command(request.data)
        except NotACommandError as error:
            raise ValidationError({error.field: str(error)}) from None
        result = submit(Submission.by(caller, game_id, command, command_id))
        return Response(result.message(command_id))


class TurnedView(Route):
    """For a player of a race with `face_down`: the cards that they have up, which no view shows."""

    serializer_class = TurnedSerializer
    open_methods = ()

    def get(self, request: Request, game_id: str) -> Response:
        user = reader(request) or require_scope(request, Scope.READ).user
        game = store.load(game_id)
        if (seat := game.seat_of(user.pk)) is None:
            raise _refusal("not_a_player", refusals.no_seat())
        response = self.answer(turned_view(game, seat))
        response["Cache-Control"] = "no-store"
        return response


class AgainView(Route):
    """For a player, after the end: open or join the next game."""

    @extend_schema(request=None, parameters=[AgainQuery], responses={200: schemas.VIEW})
    def post(self, request: Request, game_id: str) -> Response:
        game = store.load(game_id)
        user = _player_of(request, game.setup)
        query = AgainQuery(data=request.query_params.dict())
        query.is_valid(raise_exception=True)
        try:
            following = creation.play_again(game, user, **query.validated_data)
        except Refused as refusal:
            raise _refusal(refusal.verdict.code, refusal.verdict.detail) from None
        return view_response(request, store.load(following))


class SittingView(Route):
    """For a player: the wins in this series of games, and who has agreed to the next."""

    serializer_class = SittingSerializer
    open_methods = ()

    def get(self, request: Request, game_id: str) -> Response:
        user = reader(request) or require_scope(request, Scope.READ).user
        game = store.load(game_id)
        if not game.is_played_by(user.pk):
            raise _refusal("not_a_player", refusals.not_yours_to_repeat())
        return self.answer(sitting_at(game, user.pk))
