from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import reader, require_scope
from accounts.chat import moderation
from accounts.chat import serializers as schemas
from accounts.chat.access import Access
from accounts.chat.models import Message
from accounts.chat.places import Place
from accounts.chat.saying import say
from accounts.models import Scope, User
from config.common.api.errors import ApiError
from config.common.api.routes import ListRoute, Route
from config.common.limits import Limit


def chat_routes(prefix: str, place_class: type[Place]) -> list[URLPattern]:
    """The routes of one kind of place. `prefix` captures its `url_kwarg`."""
    own = {"place_class": place_class}
    return [
        path(f"{prefix}chat/", ChatView.as_view(**own), name=f"{place_class.kind}_chat"),
        path(f"{prefix}chat/<int:message_id>/", MessageView.as_view(**own)),
        path(f"{prefix}chat/mutes/<str:username>/", MuteView.as_view(**own)),
    ]


class PlaceRoute(Route):
    # `as_view` only sets an attribute that the class already has.
    place_class: type[Place] = Place  # type: ignore[type-abstract]

    @cached_property
    def access(self) -> Access:
        place = self.place_class(self.kwargs[self.place_class.url_kwarg])
        if not place.exists_for(reader(self.request)):
            raise Http404
        if settings.CHAT == "off":
            raise ApiError(403, "chat_off", _("This site has no chat."))
        return Access(place, reader(self.request))

    @property
    def moderator(self) -> User:
        user = require_scope(self.request, Scope.PLAY).user
        if not self.access.may_moderate:
            raise ApiError(403, "not_moderator", _("You may not do that."))
        Limit.COMMANDS.spend(user.pk)
        return user


class ChatView(PlaceRoute, ListRoute):
    """The messages that the caller may see, newest first."""

    serializer_class = schemas.MessageSerializer

    def get_queryset(self) -> QuerySet[Message]:
        return self.access.messages()

    @extend_schema(
        request=schemas.NewMessageSerializer,
        responses={201: schemas.MessageSerializer},
        examples=[OpenApiExample("A preset", {"preset": "good_game"}, request_only=True)],
    )
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Say something: either `text` or `preset`. Guests may send only presets."""
        author, place = require_scope(request, Scope.PLAY).user, self.access.place
        said = self.read_body(schemas.NewMessageSerializer)
        return self.answer(say(author, place, **said), 201)


class MessageView(PlaceRoute):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, message_id: int, **kwargs: Any) -> Response:
        """For the host or an organiser: delete a message."""
        moderator, own = self.moderator, self.access.messages().filter(place=self.access.place.key)
        moderation.delete(moderator, get_object_or_404(own, pk=message_id))
        return Response(status=204)


class MuteView(PlaceRoute):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, username: str, **kwargs: Any) -> Response:
        """For the host or an organiser: mute somebody in this chat."""
        moderator, user = self.moderator, _player(username)
        if self.access.place.is_moderated_by(user):
            raise ApiError(409, "is_moderator", _("You may not do that."))
        moderation.mute(moderator, user, self.access.place.key)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, username: str, **kwargs: Any) -> Response:
        """For the host or an organiser: lift a mute in this chat."""
        moderation.unmute(self.moderator, _player(username), self.access.place.key)
        return Response(status=204)


def _player(username: str) -> User:
    if user := User.objects.find_active(username):
        return user
    raise Http404
