"""The routes of challenges and of the queue."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import reader, require_scope
from accounts.models import Scope, User
from config.common.api.errors import ApiError
from config.common.api.routes import ListRoute, Route, StrictSerializer
from games.matchmaking import challenges, queue
from games.matchmaking.models import Challenge
from games.matchmaking.serializers import (
    NewChallengeSerializer,
    PlayerChallengeSerializer,
    QueueSerializer,
)
from games.models import Ruleset
from games.ratings.tables import require_ladder
from games.rules.step import Refused


def _reader(request: Request) -> User:
    return reader(request) or require_scope(request, Scope.READ).user


def _player(request: Request, *, rated: bool = False) -> User:
    user = require_scope(request, Scope.PLAY).user
    if rated:
        require_scope(request, Scope.COMPETE)
    return user


class MatchingRoute(Route):
    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Refused):
            code, detail = exc.verdict.code, str(exc.verdict.detail)
            exc = ApiError(403 if code in ("not_wanted", "automated") else 409, code, detail)
        return super().handle_exception(exc)


class ChallengeRoute(MatchingRoute):
    serializer_class = PlayerChallengeSerializer
    open_methods = ()


class ChallengesView(ChallengeRoute, ListRoute):
    """The caller's challenges of the last week, sent and received, newest first."""

    def get_queryset(self) -> QuerySet[Challenge]:
        return Challenge.objects.visible_to(_reader(self.request))

    @extend_schema(
        request=NewChallengeSerializer,
        responses={201: PlayerChallengeSerializer},
        examples=[
            OpenApiExample("Classic", {"to": "ada", "ruleset": "classic"}, request_only=True)
        ],
    )
    def post(self, request: Request) -> Response:
        """Challenge a player.

        It is open for five minutes. A rated one needs the scope `compete`.
        """
        asked = self.read_body(NewChallengeSerializer)
        sender = _player(request, rated=asked["rated"])
        if (recipient := challenges.player_named(asked["to"], sender)) is None:
            raise ValidationError({"to": _("There is no such player.")})
        sent = challenges.send(sender, recipient, asked["ruleset"], rated=asked["rated"])
        return self.answer(sent, 201)


class ChallengeView(ChallengeRoute):
    query_serializer = StrictSerializer

    def get(self, request: Request, challenge_id: int) -> Response:
        """A challenge that the caller sent or received."""
        return self.answer(challenges.find(_reader(request), challenge_id))

    def delete(self, request: Request, challenge_id: int) -> Response:
        """For its sender: withdraw a challenge."""
        challenges.withdraw(_player(request), challenge_id)
        return Response(status=204)


class AcceptView(ChallengeRoute):
    """Accept a challenge.

    Both players are seated in `game`, and its countdown is running. Asking again gives the same
    game.
    """

    @extend_schema(request=None)
    def post(self, request: Request, challenge_id: int) -> Response:
        user = _player(request, rated=challenges.find(_player(request), challenge_id).rated)
        return self.answer(challenges.accept(user, challenge_id))


class DeclineView(ChallengeRoute):
    """Decline a challenge."""

    @extend_schema(request=None)
    def post(self, request: Request, challenge_id: int) -> Response:
        return self.answer(challenges.decline(_player(request), challenge_id))


class QueueView(MatchingRoute):
    serializer_class = QueueSerializer

    @extend_schema(request=None)
    def post(self, request: Request, slug: str) -> Response:
        """Wait for a rated game on a ladder.

        Ask again until `game` is an id: the place lapses 30 s after the last call. It needs the
        scope `compete`.
        """
        caller = require_scope(request, Scope.COMPETE)
        ruleset = get_object_or_404(Ruleset, slug=require_ladder(slug))
        return self.answer({"game": queue.join(caller.user, ruleset, in_browser=caller.in_browser)})

    def delete(self, request: Request, slug: str) -> Response:
        """Stop waiting."""
        queue.leave(_player(request), require_ladder(slug))
        return Response(status=204)
