from collections.abc import Callable

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import reader, require_scope
from accounts.models import Scope, User
from accounts.social import relations
from config.common.api.errors import ApiError
from config.common.api.routes import ListRoute, PageQuery, Route

_NO_CONTENT = extend_schema(request=None, responses={204: None})


class PersonSerializer(serializers.Serializer[User]):
    username = serializers.CharField()


class SearchQuery(PageQuery):
    search = serializers.CharField(max_length=150, help_text="The start of a name, in any case.")


class SearchView(ListRoute):
    """Registered players, by the start of their name."""

    serializer_class = PersonSerializer
    query_serializer = SearchQuery

    def get_queryset(self) -> QuerySet[User]:
        return relations.search(self.query["search"], reader(self.request))


class BlockedView(ListRoute):
    """Those whom the caller has blocked."""

    serializer_class = PersonSerializer
    open_methods = ()

    def get_queryset(self) -> QuerySet[User]:
        return relations.blocked_by(require_scope(self.request, Scope.READ).user)


class _RelationView(Route):
    def change(self, action: Callable[[User, User], None], username: str) -> Response:
        try:
            action(require_scope(self.request, Scope.PLAY).user, relations.named(username))
        except relations.RelationError as error:
            raise ApiError(error.status, error.code, str(error)) from None
        return Response(status=204)


class FollowView(_RelationView):
    @_NO_CONTENT
    def put(self, request: Request, username: str) -> Response:
        """Follow a player."""
        return self.change(relations.follow, username)

    @_NO_CONTENT
    def delete(self, request: Request, username: str) -> Response:
        """Stop following a player."""
        return self.change(relations.unfollow, username)


class BlockView(_RelationView):
    @_NO_CONTENT
    def put(self, request: Request, username: str) -> Response:
        """Block a player, who is not told."""
        return self.change(relations.block, username)

    @_NO_CONTENT
    def delete(self, request: Request, username: str) -> Response:
        """Lift a block."""
        return self.change(relations.unblock, username)
