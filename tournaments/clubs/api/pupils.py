"""Rosters, cards and logging in."""

from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from config.common.address import invitation_address
from config.common.api.routes import ListRoute, StrictSerializer
from tournaments.api.roster import RosterQuery, RosterSerializer, read_upload
from tournaments.clubs import access, allowances, moving_in, pupils
from tournaments.clubs.api.common import ClubRoute
from tournaments.clubs.cards import issuing, logging_in
from tournaments.clubs.models import Member


class LoginCardSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    username = serializers.CharField(allow_null=True, help_text="Null only in a preview.")
    key = serializers.CharField(allow_null=True)
    link = serializers.CharField(allow_null=True, help_text="What the card's QR code holds.")


class ClassRosterSerializer(RosterSerializer):
    added = LoginCardSerializer(many=True)  # type: ignore[assignment]


class MovableAccountSerializer(serializers.Serializer[User]):
    username = serializers.CharField()
    joined_at = serializers.DateTimeField(source="date_joined")


class MovedSerializer(serializers.Serializer[Any]):
    added = LoginCardSerializer(many=True)


class AccountsSerializer(StrictSerializer):
    usernames = serializers.ListField(
        child=serializers.CharField(max_length=150),
        min_length=1,
        max_length=allowances.PUPILS_IN_A_CLASS,
    )


class KeySerializer(StrictSerializer):
    key = serializers.CharField(max_length=100, help_text="In any case, and with any spacing.")


class PupilTokenSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    username = serializers.CharField()
    token = serializers.CharField(help_text="With the scopes `read` and `play`.")


class _CardsRoute(ClubRoute):
    def cards_of(self, members: list[Member]) -> list[dict[str, str]]:
        return [asdict(card) for card in issuing.printed(members, invitation_address(self.request))]


class ClassRosterView(_CardsRoute):
    """For a teacher: add the pupils in a CSV, text or .xlsx file of up to 1 MB."""

    serializer_class = ClassRosterSerializer

    @extend_schema(
        parameters=[RosterQuery],
        request={"text/csv": {"type": "string", "examples": ["name\nAda King\nBob Lee"]}},
    )
    def post(self, request: Request, club_id: str) -> Response:
        teacher = self.teacher()
        access.require_open(self.club)
        data, query = read_upload(request, RosterQuery)
        roster = pupils.read(self.club, teacher, data, query.choices)
        if query.validated_data["preview"]:
            added = [{"name": name} for name in roster.names]
        else:
            added = self.cards_of(pupils.add(self.club, teacher, roster.names))
        return self.answer({"added": added, "notes": roster.notes, "faults": roster.faults})


class MoveInView(_CardsRoute, ListRoute):
    """For staff who teach this class: the accounts that they made for a group, and can move in."""

    serializer_class = MovableAccountSerializer

    def get_queryset(self) -> QuerySet[User]:
        return moving_in.movable_by(self.reading_teacher()).order_by("name_key")

    @extend_schema(request=AccountsSerializer, responses=MovedSerializer)
    def post(self, request: Request, club_id: str) -> Response:
        """Make pupils of them.

        Each old username becomes the real name. Passwords, sessions and tokens end.
        """
        staff, body = self.teacher(), self.read_body(AccountsSerializer)
        moved = moving_in.move(self.club, staff, body["usernames"])
        return Response(MovedSerializer({"added": self.cards_of(moved)}).data)


class CardsView(_CardsRoute, ListRoute):
    """For a teacher, with the scope `organise`: every pupil's card, in the order of their names."""

    serializer_class = LoginCardSerializer

    def get_queryset(self) -> Any:
        self.teacher()
        return self.cards_of(pupils.in_order(self.club))


class KeyView(_CardsRoute):
    serializer_class = LoginCardSerializer

    def get(self, request: Request, club_id: str, username: str) -> Response:
        """For a teacher, with the scope `organise`: a pupil's card, to print again."""
        self.teacher()
        return self.answer(self.cards_of([pupils.called(self.club, username)])[0])

    @extend_schema(request=None)
    def post(self, request: Request, club_id: str, username: str) -> Response:
        """For a teacher: replace a pupil's card. The old key's sessions and tokens end."""
        self.teacher()
        issuing.replace(pupil := pupils.called(self.club, username))
        return self.answer(self.cards_of([pupil])[0])


class PupilLoginView(ClubRoute):
    """Get a pupil's token with the key on their card."""

    authentication_classes = []
    permission_classes = []
    serializer_class = PupilTokenSerializer

    @extend_schema(request=KeySerializer)
    def post(self, request: Request) -> Response:
        typed = self.read_body(KeySerializer)["key"]
        card = logging_in.card_with(typed, request.META.get("REMOTE_ADDR"))
        user, token = card.member.user, logging_in.token_for(card)
        return self.answer({"id": user.pk, "username": user.username, "token": token})
