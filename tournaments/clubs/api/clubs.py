"""Clubs and classes, and their members."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import require_scope
from accounts.models import Scope, User, name_key
from accounts.names import tidy_name
from config.common.api.errors import ApiError
from config.common.api.routes import ListRoute, StrictSerializer
from tournaments.clubs import access, classes, membership, pupils
from tournaments.clubs.api.common import ClubRoute
from tournaments.clubs.models import Club, Kind, Member, Role
from tournaments.clubs.models.clubs import CLUB_NAME_LENGTH
from tournaments.models import ENTRY_NAME_LENGTH
from tournaments.roster import clean_name


class ClubSerializer(serializers.Serializer[Club]):
    id = serializers.CharField()
    name = serializers.CharField()
    kind = serializers.CharField(help_text="`club` or `class`.")
    code = serializers.SerializerMethodField(
        help_text="With which people join a club. Only its organisers get it. Nobody joins a class."
    )
    archived = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()

    def get_code(self, club: Club) -> str | None:
        caller = self.context["request"].auth
        leaders = club.members.filter(role__in=[Role.TEACHER, Role.ORGANISER])
        may_know = caller and (caller.may_read or not caller.lacks(Scope.ORGANISE))
        return club.code if may_know and leaders.filter(user=caller.user).exists() else None

    def get_archived(self, club: Club) -> bool:
        return club.archived_at is not None


class _NamedSerializer(StrictSerializer):
    name = serializers.CharField(max_length=CLUB_NAME_LENGTH)

    def validate_name(self, name: str) -> str:
        return tidy_name(name, CLUB_NAME_LENGTH)


class NewClubSerializer(_NamedSerializer):
    kind = serializers.ChoiceField(Kind.values)


class ClubChangesSerializer(_NamedSerializer):
    archived = serializers.BooleanField(help_text="For a class. Its pupils cannot log in.")


class ClubMemberSerializer(serializers.Serializer[Member]):
    username = serializers.CharField(source="user.username")
    name = serializers.SerializerMethodField(help_text="A pupil's real name, or else the username.")
    role = serializers.CharField(help_text="`teacher`, `pupil`, `organiser` or `member`.")

    def get_name(self, member: Member) -> str:
        return member.name or member.user.name


class NewMemberSerializer(StrictSerializer):
    code = serializers.CharField(max_length=40, required=False, help_text="To join a club.")
    username = serializers.CharField(
        max_length=150, required=False, help_text="To add a teacher to your class."
    )


class PupilNameSerializer(StrictSerializer):
    name = serializers.CharField(max_length=ENTRY_NAME_LENGTH)

    def validate_name(self, name: str) -> str:
        return clean_name(name)


class ClubsView(ClubRoute, ListRoute):
    """The caller's clubs and classes, newest first."""

    serializer_class = ClubSerializer

    def get_queryset(self) -> QuerySet[Club]:
        self.require_reader()
        return Club.objects.filter(members__user=self.request.user.pk).order_by("-created_at", "id")

    @extend_schema(
        request=NewClubSerializer,
        responses={201: ClubSerializer},
        examples=[OpenApiExample("A class", {"name": "4B", "kind": "class"}, request_only=True)],
    )
    def post(self, request: Request) -> Response:
        """Make a class that you teach, or a club that you organise."""
        user, body = _adult(request, Scope.ORGANISE), self.read_body(NewClubSerializer)
        make = classes.make if body["kind"] == Kind.CLASS else membership.found
        return self.answer(make(user, body["name"]), 201)


class ClubView(ClubRoute):
    serializer_class = ClubSerializer
    open_methods = ("GET",)

    def get(self, request: Request, club_id: str) -> Response:
        """A club, or a class that the caller is in."""
        if self.club.is_class:
            self.require_reader()
        return self.answer(self.club)

    @extend_schema(request=ClubChangesSerializer)
    def patch(self, request: Request, club_id: str) -> Response:
        """For its teachers or organisers: rename it, or archive or reopen a class."""
        self.leader()
        club, changes = self.club, self.read_body(ClubChangesSerializer, partial=True)
        if "archived" in changes:
            self.teacher()
        if changes.get("archived") is False:
            classes.reopen(club)
        if "name" in changes:
            classes.rename(club, changes["name"])
        if changes.get("archived"):
            classes.archive(club)
        return self.answer(club)

    def delete(self, request: Request, club_id: str) -> Response:
        """For its teachers or organisers: delete it, and with a class all its pupils' data."""
        self.leader()
        if self.club.is_class:
            classes.delete(self.club)
        else:
            self.club.delete()
        return Response(status=204)


class MembersView(ClubRoute, ListRoute):
    """For a class's teachers or a club's members: who is in it, in the order of joining."""

    serializer_class = ClubMemberSerializer

    def get_queryset(self) -> QuerySet[Member]:
        club = self.club
        self.require_reader()
        if not self.own:
            raise ApiError(403, "not_member", _("Only this club’s members can do that."))
        if club.is_class:
            access.taught_by(club.id, self.own.user)
        return club.members.select_related("user").order_by("id")

    @extend_schema(request=NewMemberSerializer, responses={201: ClubMemberSerializer})
    def post(self, request: Request, club_id: str) -> Response:
        """Join a club with its `code`, or add a teacher to your class by their `username`."""
        if self.club.is_class:
            member = classes.add_teacher(self.club, self.teacher(), self._field("username"))
        else:
            member = membership.join(self.club, _adult(request, Scope.PLAY), self._field("code"))
        return self.answer(member, 201)

    def _field(self, name: str) -> str:
        body: dict[str, Any] = self.read_body(NewMemberSerializer)
        if name not in body:
            raise serializers.ValidationError({name: _("This field is required.")})
        return str(body[name])


class MemberView(ClubRoute):
    serializer_class = ClubMemberSerializer

    @extend_schema(request=PupilNameSerializer)
    def patch(self, request: Request, club_id: str, username: str) -> Response:
        """For a teacher: correct a pupil's name.

        If the username holds a part of the new name, the pupil gets another.
        """
        self.teacher()
        pupil = pupils.called(self.club, username)
        pupils.rename(pupil, self.read_body(PupilNameSerializer)["name"])
        return self.answer(pupil)

    def delete(self, request: Request, club_id: str, username: str) -> Response:
        """Remove a member, or leave a club. A pupil's account and data are erased."""
        club, key = self.club, name_key(username)
        if not club.is_class and self.own and self.own.user.name_key == key:
            require_scope(request, Scope.PLAY)
        else:
            self.leader()
        member = get_object_or_404(club.members, user__name_key=key)
        if member.role == Role.PUPIL:
            pupils.remove(member)
        elif club.is_class:
            classes.remove_teacher(club, member.user)
        else:
            membership.leave(club, member.user)
        return Response(status=204)


def _adult(request: Request, scope: Scope) -> User:
    user = require_scope(request, scope).user
    if user.is_guest:
        raise ApiError(403, "missing_scope", _("Guests cannot do that: it needs an account."))
    if user.is_pupil:
        raise ApiError(403, "permission_denied", _("You may not do that."))
    return user
