"""Reports: anybody makes one, and staff decide them."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import MayVisit, require_scope
from accounts.chat import moderation, reports
from accounts.chat.access import is_site_moderator
from accounts.chat.models import REASON_LENGTH, Decision, Measure, Message, Report
from accounts.chat.serializers import MessageSerializer
from accounts.models import Scope, User
from config.common.api.errors import ApiError
from config.common.api.routes import ListRoute, Route, StrictSerializer
from config.common.limits import Limit


class NewReportSerializer(StrictSerializer):
    username = serializers.CharField(max_length=150)
    reason = serializers.CharField(max_length=REASON_LENGTH)
    message = serializers.IntegerField(min_value=1, required=False)
    game = serializers.RegexField(r"^[A-Za-z0-9]{1,20}$", required=False)


class ReportSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    username = serializers.CharField(source="accused.username")
    reason = serializers.CharField()
    at = serializers.DateTimeField()


class JudgedMessageSerializer(MessageSerializer):
    is_deleted = serializers.BooleanField()

    def to_representation(self, instance: Message) -> dict[str, Any]:
        return super().to_representation(instance) | {"is_deleted": instance.is_deleted}


class DecisionSerializer(serializers.Serializer[Decision]):
    id = serializers.IntegerField()
    username = serializers.CharField(source="user.username")
    moderator = serializers.CharField(source="moderator.username", allow_null=True)
    measure = serializers.ChoiceField(Measure.values)
    place = serializers.CharField(help_text="Such as game.k3Vq8xT2. Empty: everywhere.")
    until = serializers.DateTimeField(allow_null=True, help_text="When a mute ends.")
    at = serializers.DateTimeField()


class LogLineSerializer(DecisionSerializer):
    message = JudgedMessageSerializer(allow_null=True, help_text="If the caller may read it.")


class CaseSerializer(serializers.Serializer[reports.Case]):
    id = serializers.IntegerField(source="report.id")
    username = serializers.CharField(source="report.accused.username")
    reporter = serializers.CharField(source="report.reporter.username")
    reason = serializers.CharField(source="report.reason")
    place = serializers.CharField(source="report.place", help_text="Such as game.k3Vq8xT2.")
    message = serializers.IntegerField(source="report.message_id", allow_null=True)
    at = serializers.DateTimeField(source="report.at")
    earlier = DecisionSerializer(many=True, help_text="The last decisions about that player.")
    messages = JudgedMessageSerializer(source="context", many=True, help_text="Those around it.")
    may_ban = serializers.BooleanField()


class NewDecisionSerializer(StrictSerializer):
    measure = serializers.ChoiceField([each.value for each in Measure if each != Measure.UNMUTE])
    hours = serializers.IntegerField(
        min_value=1, max_value=reports.LONGEST_MUTE_HOURS, required=False, help_text="For a mute."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if (attrs["measure"] == Measure.MUTE) != ("hours" in attrs):
            # Translators: Of the field "hours" in the API.
            raise serializers.ValidationError({"hours": _("Give this for a mute, and only then.")})
        return attrs


def _staff(request: Request) -> User:
    user = require_scope(request, Scope.MODERATE).user
    if not is_site_moderator(user):
        raise ApiError(403, "not_moderator", _("You may not do that."))
    return user


class StaffRoute(Route):
    # Staff need no scope but `moderate`.
    permission_classes = [MayVisit]
    open_methods = ()


class ReportsView(StaffRoute, ListRoute):
    """For staff: the open reports, oldest first, except those about the caller."""

    serializer_class = CaseSerializer

    def get_queryset(self) -> QuerySet[Report]:
        return reports.waiting_for(_staff(self.request))

    def describe(self, rows: list[Report], table: Any) -> Any:
        return super().describe(
            [reports.case_of(_staff(self.request), each) for each in rows], table
        )

    @extend_schema(request=NewReportSerializer, responses={201: ReportSerializer})
    def post(self, request: Request) -> Response:
        """Report a player, or one of their messages, to the site's staff."""
        reporter = require_scope(request, Scope.PLAY).user
        made = moderation.report(reporter, **self.read_body(NewReportSerializer))
        return Response(ReportSerializer(made).data, 201)


class DecisionView(StaffRoute):
    @extend_schema(
        request=NewDecisionSerializer,
        responses={204: None},
        examples=[OpenApiExample("A day", {"measure": "mute", "hours": 24}, request_only=True)],
    )
    def post(self, request: Request, report_id: int) -> Response:
        """For staff: decide a report. One that is already decided stays as it is."""
        staff = _staff(request)
        Limit.COMMANDS.spend(staff.pk)
        reports.decide(staff, report_id, **self.read_body(NewDecisionSerializer))
        return Response(status=204)


class LogView(StaffRoute, ListRoute):
    """For staff: every decision, also those of hosts and organisers, newest first."""

    serializer_class = LogLineSerializer

    def get_queryset(self) -> QuerySet[Decision]:
        _staff(self.request)
        return reports.log()

    def describe(self, rows: list[Decision], table: Any) -> Any:
        reports.hide_unreadable(_staff(self.request), rows)
        return super().describe(rows, table)


class LiftView(StaffRoute):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, decision_id: int) -> Response:
        """For staff: lift a mute of somebody else."""
        staff = _staff(request)
        Limit.COMMANDS.spend(staff.pk)
        reports.lift_mute(staff, decision_id)
        return Response(status=204)
