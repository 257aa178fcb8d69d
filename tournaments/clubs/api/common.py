from typing import Any, cast

from django.shortcuts import get_object_or_404
from django.utils.cache import add_never_cache_headers
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import MayVisit, reader, require_scope
from accounts.models import Scope, User
from config.common.api.errors import ApiError
from config.common.api.routes import Route
from config.common.limits import Limit
from tournaments.clubs import access
from tournaments.clubs.models import Club, Member


class ClubRoute(Route):
    """Its answers may hold real names and keys, so no cache may keep them."""

    # Each method asks for its own scope.
    permission_classes = [MayVisit]
    open_methods: tuple[str, ...] = ()

    @cached_property
    def viewer(self) -> User | None:
        """The caller, unless their token has no scope at all."""
        caller: Any = self.request.auth
        return caller.user if caller and caller.scopes else None

    @cached_property
    def club(self) -> Club:
        """A club that the caller may see, or a class that they are in."""
        club_id, caller = self.kwargs["club_id"], cast("Any", self.request.auth)
        club = Club.objects.seen_by(self.viewer).filter(pk=club_id).first()
        return club or access.class_of(club_id, caller and caller.user)

    @cached_property
    def own(self) -> Member | None:
        """The caller's membership."""
        caller: Any = self.request.auth
        return self.club.members.filter(user=caller.user).first() if caller else None

    def require_reader(self) -> None:
        if not reader(self.request):
            require_scope(self.request, Scope.ORGANISE)

    def require_reader_unless_public(self) -> None:
        if self.club.is_class or self.club.private:
            self.require_reader()

    def leader(self) -> User:
        """The caller, if they teach or organise here, and their token may change things."""
        club = self.club
        user = require_scope(self.request, Scope.ORGANISE).user
        (access.taught_by if club.is_class else access.club_organised_by)(club.id, user)
        Limit.CLUB_CHANGES.spend(user.pk)
        return user

    def teacher(self) -> User:
        user = self.leader()
        self.require_class()
        return user

    def require_class(self) -> None:
        if not self.club.is_class:
            raise ApiError(409, "not_a_class", _("This is for classes, and not for clubs."))

    def reading_member(self) -> Member:
        """The caller's place in this class, if their token may read."""
        club = self.club
        self.require_reader()
        self.require_class()
        return get_object_or_404(club.members, user=self.viewer)

    def reading_teacher(self) -> User:
        user = self.reading_member().user
        access.taught_by(self.club.id, user)
        return user

    def answer_club(self, club: Club, status: int = 200) -> Response:
        return self.answer(Club.objects.described_for(self.viewer).get(pk=club.pk), status)

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)
