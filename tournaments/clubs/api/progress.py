from typing import Any

from django.http.response import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.common.api.routes import ListRoute
from config.common.api.wrapping import django_request
from tournaments.clubs import pupils
from tournaments.clubs.api.common import ClubRoute
from tournaments.clubs.models import Member
from tournaments.clubs.progress import export
from tournaments.clubs.progress.mistakes import Reason
from tournaments.clubs.progress.pace import Trend
from tournaments.clubs.progress.report import report_on


class PaceWeekSerializer(serializers.Serializer[Any]):
    monday = serializers.DateField()
    sets = serializers.IntegerField()
    set_ms = serializers.IntegerField()


class ClassPaceSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(source="kind.key", help_text="Compare times only within one.")
    name = serializers.CharField(source="kind.name")
    alone = serializers.BooleanField(source="kind.alone")
    sets = serializers.IntegerField(help_text="Those found with no hint or handicap.")
    weeks = PaceWeekSerializer(many=True)


class PupilPaceSerializer(ClassPaceSerializer):
    earlier_ms = serializers.IntegerField(allow_null=True, help_text="Null if too few to compare.")
    set_ms = serializers.IntegerField()
    trend = serializers.ChoiceField([each.value for each in Trend])


class AdviceSerializer(serializers.Serializer[Any]):
    reason = serializers.ChoiceField([each.value for each in Reason])
    task = serializers.CharField(source="activity.task")
    drill = serializers.CharField(source="activity.drill")


class _MistakesSerializer(serializers.Serializer[Any]):
    missed = serializers.DictField(
        source="mistakes.by_property",
        child=serializers.IntegerField(),
        help_text="Recent wrong claims, by each property in which they failed.",
    )
    advice = AdviceSerializer(source="mistakes.advice", help_text="What to practise next.")


class PupilTotalsSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="pupil.user.username")
    name = serializers.CharField(source="pupil.name")
    games = serializers.IntegerField()
    sets = serializers.IntegerField()
    wrong = serializers.IntegerField()
    set_ms = serializers.IntegerField(
        allow_null=True, help_text="The mean, over every kind of game."
    )


class PupilProgressSerializer(PupilTotalsSerializer, _MistakesSerializer):
    # The pupil reads this too, and whoever has picked up their card must not learn their name.
    name = None  # type: ignore[assignment]
    paces = PupilPaceSerializer(many=True)


class ClassProgressSerializer(_MistakesSerializer):
    paces = ClassPaceSerializer(many=True)
    complete = serializers.BooleanField(source="is_complete", help_text="If not, ask again.")


class ProgressView(ClubRoute, ListRoute):
    """For a teacher: each pupil's totals, in the order of their names."""

    serializer_class = PupilTotalsSerializer

    def get_queryset(self) -> Any:
        self.reading_teacher()
        return pupils.in_order(self.club)

    def describe(self, rows: list[Member], table: Any) -> Any:
        return super().describe(report_on(rows).pupils, table)


class ClassProgressView(ClubRoute):
    """For a teacher: the progress of the class as a whole."""

    serializer_class = ClassProgressSerializer

    def get(self, request: Request, club_id: str) -> Response:
        self.reading_teacher()
        return self.answer(report_on(list(self.club.pupils)))


class ProgressExportView(ClubRoute):
    """For a teacher: a spreadsheet with a row for each pupil."""

    @extend_schema(responses={(200, "text/csv"): bytes})
    def get(self, request: Request, club_id: str) -> HttpResponseBase:
        self.reading_teacher()
        return export.spreadsheet(django_request(request), self.club)


class PupilProgressView(ClubRoute):
    """For a teacher, or for that pupil: one pupil's progress."""

    serializer_class = PupilProgressSerializer

    def get(self, request: Request, club_id: str, username: str) -> Response:
        reader, pupil = self.reading_member(), pupils.called(self.club, username)
        if reader != pupil:
            self.reading_teacher()
        return self.answer(report_on([pupil]).pupils[0])
