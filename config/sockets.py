# Django's stubs know `path` for views only.
# mypy: disable-error-code="arg-type,list-item"

from channels.routing import URLRouter
from django.urls import path, re_path

from games.live.base import SiteConsumer
from games.live.game_socket import GameConsumer
from games.live.lobby_socket import LobbyConsumer
from tournaments.sockets import EventConsumer

sockets = URLRouter(
    [
        path("ws/games/<game:game_id>/", GameConsumer.as_asgi()),
        path("ws/lobby/", LobbyConsumer.as_asgi()),
        path("ws/tournaments/<game:event_id>/", EventConsumer.as_asgi()),
        re_path("", SiteConsumer.as_asgi()),
    ]
)
