from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import reader
from config.common.api.routes import Route, StrictSerializer
from games.matchmaking import lobby
from games.play.api import schemas

_LOBBY = dict.fromkeys(("open_games", "running_games", "own_games"), schemas.VIEWS)


class LobbyView(Route):
    """Public games that wait for players or are being played, and the caller's unfinished ones."""

    query_serializer = StrictSerializer

    @extend_schema(
        responses={200: {"type": "object", "required": list(_LOBBY), "properties": _LOBBY}}
    )
    def get(self, request: Request) -> Response:
        own = lobby.unfinished_games(reader(request))
        return Response(lobby.public_games() | {"own_games": own})
