from io import BytesIO
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.common.api.wrapping import django_request
from tournaments import roster_import
from tournaments.api.views import EventView
from tournaments.roster import LARGEST_FILE, Note, Roster
from tournaments.roster.parameters import ChoicesQuery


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


class RosterSerializer(serializers.Serializer[Roster]):
    added = serializers.ListField(child=serializers.CharField(), source="names")
    notes = NoteSerializer(many=True)

    def get_fields(self) -> dict[str, Any]:
        # Declared on the class, `errors` would hide the serializer's own attribute.
        return super().get_fields() | {"errors": FaultSerializer(many=True, source="faults")}


def read_upload(request: Request) -> tuple[bytes, RosterQuery]:
    plain = django_request(request)
    # The file is the body, whatever its type is said to be, or else a form's one file.
    is_form = plain.content_type == "multipart/form-data"
    file: Any = next(iter(plain.FILES.values()), BytesIO()) if is_form else plain
    parameters = plain.GET.copy()
    parameters.pop("format", None)  # REST framework's own, which every route takes.
    for name, values in plain.POST.lists() if is_form else ():
        if name in RosterQuery().fields:
            parameters.setlist(name, values)
    query = RosterQuery(data=parameters)
    query.is_valid(raise_exception=True)
    return file.read(LARGEST_FILE + 1), query


class RosterView(EventView):
    """For an organiser: enter the names in a CSV, text or .xlsx file of up to 1 MB."""

    serializer_class = RosterSerializer

    @extend_schema(
        parameters=[RosterQuery],
        request={"text/csv": {"type": "string", "examples": ["name\nAda King\nBob Lee"]}},
    )
    def post(self, request: Request, event_id: str) -> Response:
        organiser = self.organiser
        data, query = read_upload(request)
        read = roster_import.preview if query.validated_data["preview"] else roster_import.add
        return self.answer(read(event_id, organiser, data, query.choices))
