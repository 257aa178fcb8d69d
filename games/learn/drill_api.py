from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import reader, require_scope
from accounts.models import Scope, User
from config.common.api.errors import ApiError
from config.common.api.routes import ListRoute, Route, StrictSerializer
from config.common.limits import Limit
from games.learn import drills
from games.learn.exercises import all_exercises, exercise_named
from games.learn.models import Drill
from games.learn.progress import Progress, standings


def _cards(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=5), **options)


class DrillStateSerializer(serializers.Serializer[Any]):
    given = _cards(help_text="Cards of the set that are picked already.")
    table = _cards(help_text="The cards to pick from. Empty after `show/`, and at the end.")
    spent_ms = serializers.IntegerField(help_text="On this table.")
    left_ms = serializers.IntegerField(allow_null=True, help_text="In a rush.")
    level = serializers.IntegerField(allow_null=True, help_text="In a rush.")
    times_ms = serializers.ListField(child=serializers.IntegerField())
    wrong = serializers.IntegerField()
    score = serializers.IntegerField(help_text="So far, in the drill's `measure`.")
    finished = serializers.BooleanField()


class DrillVerdictSerializer(DrillStateSerializer):
    valid = serializers.BooleanField()
    set = _cards(required=False, help_text="Unless the claim was wrong.")
    reason = serializers.CharField()
    parts = serializers.JSONField(required=False, help_text="`reason`, with its colours apart.")


class DrillSerializer(serializers.Serializer[Any]):
    slug = serializers.SlugField(source="exercise.slug")
    name = serializers.CharField(source="exercise.name")
    description = serializers.CharField(source="exercise.description")
    picks = serializers.IntegerField(source="exercise.picks", help_text="The cards in a claim.")
    tables = serializers.IntegerField(source="exercise.tables", allow_null=True)
    measure = serializers.CharField(source="exercise.measure", help_text="`sets` or `set_ms`.")
    runs = serializers.IntegerField(help_text="How many the caller has finished.")
    best = serializers.IntegerField(allow_null=True, help_text="The caller's.")


class OneDrillSerializer(DrillSerializer):
    running = DrillStateSerializer(allow_null=True, help_text="The caller's unfinished run.")


class DrillRunSerializer(serializers.ModelSerializer[Drill]):
    times_ms = serializers.ListField(child=serializers.IntegerField())

    class Meta:
        model = Drill
        fields = ["score", "times_ms", "wrong", "finished_at"]


class DrillClaimSerializer(StrictSerializer):
    cards = _cards(max_length=4)


class DrillsView(ListRoute):
    """Every drill, with the caller's best."""

    serializer_class = DrillSerializer

    def get_queryset(self) -> Any:
        return standings(reader(self.request), all_exercises())


class DrillView(Route):
    """One drill, with the caller's best and unfinished run."""

    serializer_class = OneDrillSerializer
    query_serializer = StrictSerializer

    def get(self, request: Request, slug: str) -> Response:
        user, exercise = reader(request), exercise_named(slug)
        [standing], drill = standings(user, [exercise]), Progress(user, exercise).unfinished
        return self.answer(standing._asdict() | {"running": drill and drills.state_of(drill)})


class RunsView(ListRoute):
    """The caller's finished runs of a drill, newest first."""

    serializer_class = DrillRunSerializer
    open_methods = ()

    def get_queryset(self) -> QuerySet[Drill]:
        user = require_scope(self.request, Scope.READ).user
        return Progress(user, exercise_named(self.kwargs["slug"])).finished()


class _StepRoute(Route):
    serializer_class: type[DrillStateSerializer] = DrillStateSerializer

    def player(self) -> User:
        user = require_scope(self.request, Scope.PLAY).user
        Limit.COMMANDS.spend(user.pk)
        return user

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, drills.DrillError):
            exc = ApiError(409, exc.code, str(exc))
        return super().handle_exception(exc)


class StartView(_StepRoute):
    """Start a run, or resume the unfinished one."""

    @extend_schema(request=None)
    def post(self, request: Request, slug: str) -> Response:
        return self.answer(drills.state_of(drills.start(self.player(), slug)))


class ClaimView(_StepRoute):
    """Pick cards. A set brings the next table, and anything else costs time."""

    serializer_class = DrillVerdictSerializer

    @extend_schema(request=DrillClaimSerializer)
    def post(self, request: Request, slug: str) -> Response:
        cards = self.read_body(DrillClaimSerializer)["cards"]
        return self.answer(drills.claim(self.player(), slug, cards))


class ShowView(_StepRoute):
    """Give up this table, and see its set."""

    serializer_class = DrillVerdictSerializer

    @extend_schema(request=None)
    def post(self, request: Request, slug: str) -> Response:
        return self.answer(drills.show(self.player(), slug))


class NextView(_StepRoute):
    """Deal the table after one that was shown."""

    @extend_schema(request=None)
    def post(self, request: Request, slug: str) -> Response:
        return self.answer(drills.go_on(self.player(), slug))


class StopView(_StepRoute):
    """End the unfinished run. A rush counts as it stands, and any other run is dropped."""

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        drills.stop(self.player(), slug)
        return Response(status=204)
