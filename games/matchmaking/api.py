from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import reader, require_scope
from accounts.models import Scope, User
from accounts.social import relations
from accounts.social.api import PersonSerializer
from config.common.api.routes import ListRoute, Route, StrictSerializer
from games.matchmaking import lobby, programs, whereabouts
from games.play.api import schemas

_LOBBY = dict.fromkeys(("open_games", "running_games", "own_games"), schemas.VIEWS) | {
    "queues": {
        "type": "object",
        "additionalProperties": {"type": "integer"},
        "description": "By ladder, how many wait for a rated game.",
    }
}


class LobbyView(Route):
    """Public games that wait for players or are being played, and the caller's unfinished ones."""

    query_serializer = StrictSerializer

    @extend_schema(
        responses={200: {"type": "object", "required": list(_LOBBY), "properties": _LOBBY}}
    )
    def get(self, request: Request) -> Response:
        own = lobby.unfinished_games(reader(request))
        queues = {each.ruleset.slug: each.waiting for each in lobby.queues()}
        return Response(lobby.public_games() | {"own_games": own, "queues": queues})


class SiteSerializer(serializers.Serializer[Any]):
    online = serializers.IntegerField(help_text="People with `/ws/me/` open.")
    playing = serializers.IntegerField(help_text="People in a game that moved in the last 3 min.")


class SiteView(Route):
    """How many people are here. Those who hide being online are not counted."""

    serializer_class = SiteSerializer
    query_serializer = StrictSerializer

    def get(self, request: Request) -> Response:
        return self.answer(whereabouts.counts())


class FriendSerializer(serializers.Serializer[whereabouts.Friend]):
    username = serializers.CharField()
    online = serializers.BooleanField()
    game = serializers.CharField(source="spot.game", allow_null=True, help_text="If public.")


class FollowingView(ListRoute):
    """Those whom the caller follows, and where they are."""

    serializer_class = FriendSerializer
    open_methods = ()

    def get_queryset(self) -> QuerySet[User]:
        return relations.followed_by(require_scope(self.request, Scope.READ).user)

    def describe(self, rows: list[User], table: Any) -> Any:
        user = require_scope(self.request, Scope.READ).user
        return super().describe(whereabouts.as_friends(user, rows), table)


class ProgramsView(ListRoute):
    """The automated accounts that are online and take challenges."""

    serializer_class = PersonSerializer

    def get_queryset(self) -> QuerySet[User]:
        return programs.to_challenge(reader(self.request))
