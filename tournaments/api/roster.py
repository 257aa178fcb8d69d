from io import BytesIO
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import roster_import
from tournaments.api.views import EventView
from tournaments.roster import LARGEST_FILE, Roster


class FaultSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField()
    detail = serializers.CharField()


class RosterSerializer(serializers.Serializer[Roster]):
    added = serializers.ListField(child=serializers.CharField(), source="names")

    def get_fields(self) -> dict[str, Any]:
        # A serializer has an attribute of this name.
        return super().get_fields() | {"errors": FaultSerializer(many=True, source="faults")}


class RosterView(EventView):
    """For an organiser: enter the names in a CSV, text or .xlsx file of up to 1 MB."""

    serializer_class = RosterSerializer

    @extend_schema(
        request={"text/csv": {"type": "string", "examples": ["name\nAda King\nBob Lee"]}}
    )
    def post(self, request: Request, event_id: str) -> Response:
        organiser, plain = self.organiser, request._request
        # The file is the body, whatever its type is said to be, or else a form's one file.
        is_form = plain.content_type == "multipart/form-data"
        file: Any = next(iter(plain.FILES.values()), BytesIO()) if is_form else plain
        data = file.read(LARGEST_FILE + 1)
        return Response(RosterSerializer(roster_import.add(event_id, organiser, data)).data)
