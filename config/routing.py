# Django's stubs know `path` for views only.
# mypy: disable-error-code="arg-type,list-item"

from channels.routing import URLRouter
from django.urls import path, re_path

from accounts.consumers import SiteConsumer
from accounts.social.consumers import PersonalConsumer
from games.matchmaking.consumers import LobbyConsumer
from games.play.consumers import GameConsumer
from tournaments.clubs.clubhouse.chat import ClubConsumer
from tournaments.consumers import EventConsumer

sockets = URLRouter(
    [
        path("ws/clubs/<game:club_id>/", ClubConsumer.as_asgi()),
        path("ws/games/<game:game_id>/", GameConsumer.as_asgi()),
        path("ws/lobby/", LobbyConsumer.as_asgi()),
        path("ws/me/", PersonalConsumer.as_asgi()),
        path("ws/tournaments/<game:event_id>/", EventConsumer.as_asgi()),
        re_path("", SiteConsumer.as_asgi()),
    ]
)
