import re
from io import BytesIO
from typing import Any, Final, TypeVar

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.common.api.errors import ApiError
from config.common.api.wrapping import django_request
from tournaments import roster_import
from tournaments.api.views import EventView
from tournaments.clubs.matching import Answer, Answers, Match
from tournaments.roster import LARGEST_FILE, Note, Roster
from tournaments.roster.parameters import ChoicesQuery
from tournaments.roster.sheets import MOST_NAMES

_OPENS_AS_JSON: Final = re.compile(rb'\s*[\[{][\s\[{]*"')


class FaultSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField()
    detail = serializers.CharField()


class NoteSerializer(serializers.Serializer[Note]):
    code = serializers.CharField()
    detail = serializers.CharField()
    row = serializers.IntegerField(required=False)

    def to_representation(self, note: Note) -> dict[str, Any]:
        return {name: value for name, value in note._asdict().items() if value is not None}


class RosterQuery(ChoicesQuery):
    preview = serializers.BooleanField(default=False, help_text="Stores nothing.")


class EventRosterQuery(RosterQuery):
    member = serializers.ListField(
        child=serializers.CharField(max_length=160),
        max_length=MOST_NAMES,
        default=list,
        help_text="`3:ada` says that row 3 is that member of the club, and `3:` that it is none.",
    )
    match = serializers.BooleanField(
        default=False, help_text="A row with no `member` is the member who is suggested for it."
    )

    def validate_member(self, given: list[str]) -> list[Answer]:
        answers: dict[int, Answer] = {}
        for each in given:
            parts = re.fullmatch(r"([0-9]{1,9}):(.*)", each)
            if parts is None or int(parts[1]) in answers:
                # Translators: Do not translate the examples.
                detail = _("Give each row once, as in 3:ada for a member or 3: for none.")
                raise serializers.ValidationError(detail)
            answers[int(parts[1])] = Answer(int(parts[1]), parts[2])
        return list(answers.values())

    @property
    def answers(self) -> Answers:
        return Answers(self.validated_data["member"], self.validated_data["match"])


_Query = TypeVar("_Query", bound=RosterQuery)


class MatchSerializer(serializers.Serializer[Match]):
    row = serializers.IntegerField()
    name = serializers.CharField()
    candidates = serializers.SerializerMethodField(help_text="The members whom it may be.")
    suggested = serializers.CharField(
        source="suggested.username", allow_null=True, help_text="Null if there is any doubt."
    )
    username = serializers.CharField(
        source="member.username", allow_null=True, help_text="Whom it is taken to be."
    )

    def get_candidates(self, match: Match) -> list[str]:
        return [each.username for each in match.candidates]


class RosterSerializer(serializers.Serializer[Roster]):
    added = serializers.ListField(child=serializers.CharField(), source="names")
    notes = NoteSerializer(many=True)

    def get_fields(self) -> dict[str, Any]:
        # Declared on the class, `errors` would hide the serializer's own attribute.
        return super().get_fields() | {"errors": FaultSerializer(many=True, source="faults")}


class EventRosterSerializer(RosterSerializer):
    matches = MatchSerializer(many=True, required=False, help_text="Only in a club's event.")


def read_upload(request: Request, kind: type[_Query]) -> tuple[bytes, _Query]:
    plain = django_request(request)
    # The file is the body, whatever its type is said to be, or else a form's one file.
    is_form = plain.content_type == "multipart/form-data"
    file: Any = next(iter(plain.FILES.values()), BytesIO()) if is_form else plain
    parameters = plain.GET.copy()
    parameters.pop("format", None)  # REST framework's own, which every route takes.
    for name, values in plain.POST.lists() if is_form else ():
        if name in kind().fields:
            parameters.setlist(name, values)
    query = kind(data=parameters)
    query.is_valid(raise_exception=True)
    data = file.read(LARGEST_FILE + 1)
    # Most other routes take JSON. Here its brackets and quotes would become parts of names.
    if plain.content_type == "application/json" and _OPENS_AS_JSON.match(data):
        detail = _("Send the roster as a file or as lines of text, not as JSON.")
        raise ApiError(400, "invalid", detail)
    return data, query


class RosterView(EventView):
    """For an organiser: enter the names in a CSV, text or .xlsx file of up to 1 MB."""

    serializer_class = EventRosterSerializer

    @extend_schema(
        parameters=[EventRosterQuery],
        request={"text/csv": {"type": "string", "examples": ["name\nAda King\nBob Lee"]}},
    )
    def post(self, request: Request, event_id: str) -> Response:
        organiser = self.organiser
        data, query = read_upload(request, EventRosterQuery)
        roster = roster_import.preview(event_id, organiser, data, query.choices)
        settle = roster_import.match if query.validated_data["preview"] else roster_import.enter
        matching = settle(event_id, organiser, roster, query.answers)
        matches = [each for each in matching.matches if each.candidates or each.member]
        return self.answer(
            vars(matching.roster) | ({"matches": matches} if self.event.club else {})
        )
