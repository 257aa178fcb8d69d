"""Clubs and classes, and their members."""

from contextlib import suppress
from typing import Any, Final

from django.db.models import QuerySet
from django.http import Http404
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
from tournaments.clubs import access, classes, pupils
from tournaments.clubs.api.common import ClubRoute
from tournaments.clubs.clubhouse import lifecycle, membership
from tournaments.clubs.models import LEADING_ROLES, Club, Kind, Member, Role
from tournaments.clubs.models.clubs import CLUB_NAME_LENGTH, DESCRIPTION_LENGTH
from tournaments.models import ENTRY_NAME_LENGTH
from tournaments.roster import clean_name

_ONLY_OF_A_CLUB: Final = frozenset(["description", "private", "needs_code"])


class ClubSerializer(serializers.Serializer[Club]):
    id = serializers.CharField()
    name = serializers.CharField()
    kind = serializers.CharField(help_text="`club` or `class`.")
    code = serializers.SerializerMethodField(
        help_text="With which people join a club. Only its organisers get it. Nobody joins a class."
    )
    archived = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()
    description = serializers.CharField()
    private = serializers.SerializerMethodField(help_text="Whether only its members see it.")
    needs_code = serializers.SerializerMethodField(help_text="Whether joining takes its code.")
    # These two come from `ClubQuerySet.described_for`.
    members = serializers.IntegerField(source="size")
    role = serializers.CharField(source="own_role", allow_null=True, help_text="The caller's.")

    def get_code(self, club: Any) -> str | None:
        caller = self.context["request"].auth
        may_know = caller and (caller.may_read or not caller.lacks(Scope.ORGANISE))
        return club.code if may_know and club.own_role in LEADING_ROLES else None

    def get_private(self, club: Club) -> bool:
        return club.private or club.is_class

    def get_needs_code(self, club: Club) -> bool:
        return not club.is_open_to_all

    def get_archived(self, club: Club) -> bool:
        return club.archived_at is not None


class _SettingsSerializer(StrictSerializer):
    name = serializers.CharField(max_length=CLUB_NAME_LENGTH)
    description = serializers.CharField(
        max_length=DESCRIPTION_LENGTH, required=False, allow_blank=True, help_text="For a club."
    )
    private = serializers.BooleanField(
        required=False, help_text="For a club: only members see it, and all its events are private."
    )
    needs_code = serializers.BooleanField(
        required=False, help_text="For a public club. If false, any account can join."
    )

    def validate_description(self, description: str) -> str:
        return lifecycle.clean_description(description)

    def validate_name(self, name: str) -> str:
        return tidy_name(name, CLUB_NAME_LENGTH)


class NewClubSerializer(_SettingsSerializer):
    kind = serializers.ChoiceField(Kind.values)


class ClubChangesSerializer(_SettingsSerializer):
    archived = serializers.BooleanField(help_text="For a class. Its pupils cannot log in.")


class ClubMemberSerializer(serializers.Serializer[Member]):
    username = serializers.CharField(source="user.username")
    name = serializers.SerializerMethodField(help_text="A pupil's real name, or else the username.")
    role = serializers.CharField(help_text="`teacher`, `pupil`, `organiser` or `member`.")

    def get_name(self, member: Member) -> str:
        return member.name if member.role == Role.PUPIL else member.user.name


class NewMemberSerializer(StrictSerializer):
    code = serializers.CharField(max_length=40, required=False, help_text="To join a club.")
    username = serializers.CharField(
        max_length=150, required=False, help_text="To add a teacher to your class."
    )


class MemberChangesSerializer(StrictSerializer):
    name = serializers.CharField(
        max_length=ENTRY_NAME_LENGTH, required=False, help_text="In a class: a pupil's real name."
    )
    role = serializers.ChoiceField(
        [Role.ORGANISER.value, Role.MEMBER.value], required=False, help_text="In a club."
    )

    def validate_name(self, name: str) -> str:
        return clean_name(name)


class ClubsView(ClubRoute, ListRoute):
    """The caller's clubs and classes, newest first."""

    serializer_class = ClubSerializer

    def get_queryset(self) -> QuerySet[Club]:
        self.require_reader()
        own = Club.objects.filter(members__user=self.request.user.pk)
        return own.described_for(self.viewer).order_by("-created_at", "id")

    @extend_schema(
        request=NewClubSerializer,
        responses={201: ClubSerializer},
        examples=[OpenApiExample("A class", {"name": "4B", "kind": "class"}, request_only=True)],
    )
    def post(self, request: Request) -> Response:
        """Make a class that you teach, or a club that you organise."""
        user, body = _adult(request, Scope.ORGANISE), self.read_body(NewClubSerializer)
        if body.pop("kind") == Kind.CLUB:
            return self.answer_club(lifecycle.found(user, **body), 201)
        _refuse_club_settings(body)
        return self.answer_club(classes.make(user, body["name"]), 201)


class ClubView(ClubRoute):
    serializer_class = ClubSerializer
    open_methods = ("GET",)

    def get(self, request: Request, club_id: str) -> Response:
        """A public club, or a club or a class that the caller is in."""
        self.require_reader_unless_public()
        return self.answer_club(self.club)

    @extend_schema(request=ClubChangesSerializer)
    def patch(self, request: Request, club_id: str) -> Response:
        """For its teachers or organisers: change its settings, or archive or reopen a class."""
        self.leader()
        club, changes = self.club, self.read_body(ClubChangesSerializer, partial=True)
        if "archived" in changes:
            self.require_class()
        if not club.is_class:
            lifecycle.change(club, changes)
            return self.answer_club(club)
        _refuse_club_settings(changes)
        if changes.get("archived") is False:
            classes.reopen(club)
        if "name" in changes:
            classes.rename(club, changes["name"])
        if changes.get("archived"):
            classes.archive(club)
        return self.answer_club(club)

    def delete(self, request: Request, club_id: str) -> Response:
        """For its teachers or organisers: delete it.

        A class takes all its pupils' data along. A club's events, games and results stay.
        """
        self.leader()
        if self.club.is_class:
            classes.delete(self.club)
        else:
            lifecycle.delete(self.club)
        return Response(status=204)


class MembersView(ClubRoute, ListRoute):
    """A club's members, organisers first. For a class's teachers, who is in it."""

    serializer_class = ClubMemberSerializer
    open_methods = ("GET",)

    def get_queryset(self) -> QuerySet[Member]:
        club = self.club
        self.require_reader_unless_public()
        if not club.is_class:
            return club.active_members
        self.reading_teacher()
        return club.members.select_related("user").order_by("id")

    @extend_schema(request=NewMemberSerializer, responses={201: ClubMemberSerializer})
    def post(self, request: Request, club_id: str) -> Response:
        """Join a club, with its `code` if it needs one, or add a teacher by their `username`."""
        self._admit_by_code(club_id)
        if self.club.is_class:
            teacher, body = self.teacher(), self.read_body(NewMemberSerializer)
            member = classes.add_teacher(self.club, teacher, _only_field(body, "username"))
        else:
            user, body = _adult(request, Scope.PLAY), self.read_body(NewMemberSerializer)
            member = membership.join(self.club, user, _only_field({"code": ""} | body, "code"))
        return self.answer(member, 201)

    def _admit_by_code(self, club_id: str) -> None:
        """A club for members only exists for an outsider who sends its code."""
        code = self.request.data.get("code")
        if isinstance(code, str):
            with suppress(Http404):
                invited = access.club_with_code(
                    code, self.viewer, self.request.META.get("REMOTE_ADDR")
                )
                if invited.id == club_id:
                    self.club = invited


class MemberView(ClubRoute):
    serializer_class = ClubMemberSerializer

    @extend_schema(request=MemberChangesSerializer)
    def patch(self, request: Request, club_id: str, username: str) -> Response:
        """For an organiser: change a member's `role`. For a teacher: correct a pupil's `name`.

        If a pupil's username holds a part of the new name, they get another.
        """
        leader = self.leader()
        club, body = self.club, self.read_body(MemberChangesSerializer)
        if not club.is_class:
            user = membership.called(club, username).user
            return self.answer(membership.set_role(club, user, _only_field(body, "role"), leader))
        pupil = pupils.called(club, username)
        pupils.rename(pupil, _only_field(body, "name"))
        return self.answer(pupil)

    def delete(self, request: Request, club_id: str, username: str) -> Response:
        """Leave a club, or remove somebody.

        A member who is removed cannot join again. A pupil's account and data are erased.
        """
        club, own = self.club, self.own
        if not club.is_class and own and own.user.name_key == name_key(username):
            membership.leave(club, require_scope(request, Scope.PLAY).user)
            return Response(status=204)
        leader = self.leader()
        member = membership.called(club, username)
        if member.role == Role.PUPIL:
            pupils.remove(member)
        elif club.is_class:
            classes.remove_teacher(club, member.user)
        else:
            membership.remove(club, member.user, leader)
        return Response(status=204)


def _only_field(body: dict[str, Any], name: str) -> str:
    """A route that clubs and classes share takes one field for each of them."""
    if others := body.keys() - {name}:
        reason = _("Unknown here. Use %(fields)s.") % {"fields": name}
        raise serializers.ValidationError(dict.fromkeys(others, reason))
    if name not in body:
        raise serializers.ValidationError({name: _("This field is required.")})
    return str(body[name])


def _refuse_club_settings(body: dict[str, Any]) -> None:
    if names := sorted(body.keys() & _ONLY_OF_A_CLUB):
        raise serializers.ValidationError(dict.fromkeys(names, _("A class has no such setting.")))


def _adult(request: Request, scope: Scope) -> User:
    user = require_scope(request, scope).user
    if user.is_guest:
        raise ApiError(403, "missing_scope", _("Guests cannot do that: it needs an account."))
    if user.is_pupil:
        raise ApiError(403, "permission_denied", _("You may not do that."))
    return user
