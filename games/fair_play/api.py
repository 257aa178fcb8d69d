from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import require_scope
from accounts.chat.reports_api import StaffRoute
from accounts.models import Scope, User
from config.common.api.errors import ApiError
from config.common.api.routes import ListRoute, PageQuery, StrictSerializer
from config.common.limits import Limit
from games.fair_play import rulings
from games.fair_play.models import Kind, Ruling, Suspicion


class SuspicionSerializer(serializers.Serializer[Suspicion]):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(Kind.values)
    username = serializers.CharField(source="user.username")
    other = serializers.CharField(source="other_if_known.username", allow_null=True)
    game = serializers.CharField(source="game_id", allow_null=True)
    ladder = serializers.CharField()
    evidence = serializers.DictField(help_text="Figures, which depend on the kind.")
    at = serializers.DateTimeField()
    ruling = serializers.CharField(help_text="Empty, `clear` or `void`.")
    moderator = serializers.CharField(source="ruled_by.username", allow_null=True)


class SuspicionsQuery(PageQuery):
    decided = serializers.BooleanField(default=False)


class RulingSerializer(StrictSerializer):
    ruling = serializers.ChoiceField(Ruling.values)


def _staff(request: Request) -> User:
    user = require_scope(request, Scope.MODERATE).user
    if not rulings.may_rule(user):
        raise ApiError(403, "not_moderator", _("You may not do that."))
    return user


class SuspicionsView(StaffRoute, ListRoute):
    """For staff: suspicious results with their evidence, newest first, except the caller's own."""

    serializer_class = SuspicionSerializer
    query_serializer = SuspicionsQuery

    def get_queryset(self) -> QuerySet[Suspicion]:
        return rulings.listed_for(_staff(self.request), **self.query)


class RulingView(StaffRoute):
    @extend_schema(request=RulingSerializer, responses={204: None})
    def post(self, request: Request, suspicion_id: int) -> Response:
        """For staff: let the result stand, or void its games."""
        staff = _staff(request)
        Limit.COMMANDS.spend(staff.pk)
        rulings.rule(staff, suspicion_id, **self.read_body(RulingSerializer))
        return Response(status=204)
