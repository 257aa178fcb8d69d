"""Lessons, for a class's teachers."""

from collections.abc import Callable
from typing import Any

from django.db.models import F, Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User, name_key
from config.common.api.routes import ListRoute, StrictSerializer
from games.catalogue.api import RulesField
from games.play.api.serializers import RulesetField
from games.rules.commands import LONGEST_REST_SECONDS
from games.sentences.formats import excerpt
from tournaments.clubs.allowances import PUPILS_IN_A_CLASS
from tournaments.clubs.api.common import ClubRoute
from tournaments.clubs.lessons import running
from tournaments.clubs.lessons.discussion import discussion_of
from tournaments.clubs.lessons.overview import Trouble, overview_of
from tournaments.clubs.lessons.planning import LARGEST_TABLE, PLAIN_CHOICES, Plan, pupils_here
from tournaments.clubs.models import Lesson, LessonTable, Seating


def _usernames(**options: Any) -> serializers.ListField:
    name = serializers.CharField(max_length=150)
    return serializers.ListField(child=name, min_length=1, max_length=PUPILS_IN_A_CLASS, **options)


class NewLessonSerializer(StrictSerializer):
    ruleset = RulesetField()
    rules = RulesField(default=None, allow_null=True, help_text="House rules.")
    table_size = serializers.IntegerField(min_value=1, max_value=LARGEST_TABLE)
    pupils = _usernames(
        default=None,
        allow_null=True,
        help_text="By default, those who are online, unless `tables` is given.",
    )
    tables = serializers.ListField(
        child=_usernames(),
        default=list,
        max_length=PUPILS_IN_A_CLASS,
        help_text="Arranged by hand.",
    )
    seating = serializers.ChoiceField(Seating.values, default=Seating.RANDOM)
    hide_scores = serializers.BooleanField(default=False)
    even_out = serializers.BooleanField(
        default=False, help_text="Work out handicaps from recent games."
    )
    handicaps = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=LONGEST_REST_SECONDS),
        default=dict,
        help_text="Seconds of rest, by username.",
    )


class NextRoundSerializer(NewLessonSerializer):
    after = serializers.IntegerField(
        help_text="The current round, so that a repeat starts nothing."
    )


class LatecomersSerializer(StrictSerializer):
    pupils = _usernames(
        default=None, allow_null=True, help_text="By default, those who are online."
    )
    table = serializers.IntegerField(
        default=None, allow_null=True, help_text="By default, where they fit, or at new tables."
    )


class LessonSerializer(serializers.ModelSerializer[Lesson]):
    games = serializers.SerializerMethodField(help_text="Of the current round, by table.")

    class Meta:
        model = Lesson
        fields = """
            id games round ruleset rules table_size seating hide_scores even_out started_at ended_at
        """.split()

    def get_games(self, lesson: Lesson) -> list[str]:
        tables = sorted(lesson.tables.all(), key=lambda table: table.number)
        return [table.game_id for table in tables if table.round == lesson.round]


class AttendanceSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    name = serializers.CharField()
    online = serializers.BooleanField()


class LessonPupilSerializer(AttendanceSerializer):
    table = serializers.IntegerField(allow_null=True)
    sets = serializers.IntegerField(help_text="In the whole lesson.")


class LessonSeatSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(allow_null=True)
    name = serializers.CharField()
    sets = serializers.IntegerField()
    wrong = serializers.IntegerField()
    handicap = serializers.IntegerField()
    trouble = serializers.ChoiceField([each.value for each in Trouble], allow_null=True)


class LessonTableSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    game = serializers.CharField()
    status = serializers.CharField(help_text="`starting`, `playing`, `paused` or `over`.")
    sets = serializers.IntegerField()
    progress = serializers.FloatField(help_text="From 0 to 1.")
    seats = LessonSeatSerializer(many=True)


class LiveLessonSerializer(serializers.Serializer[Any]):
    sets = serializers.IntegerField(help_text="The class's total, over all rounds.")
    paused = serializers.BooleanField(source="is_paused")
    tables = LessonTableSerializer(many=True)
    pupils = LessonPupilSerializer(many=True)


class ClassAttendanceSerializer(serializers.Serializer[Any]):
    pupils = AttendanceSerializer(many=True)


class DiscussionSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    cards = serializers.ListField(child=serializers.CharField())
    sets = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))


class _LessonRoute(ClubRoute):
    serializer_class: Any = LessonSerializer

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method in SAFE_METHODS:
            self.reading_teacher()
        else:
            self.teacher()

    @cached_property
    def lesson(self) -> Lesson:
        return get_object_or_404(self.club.lessons, pk=self.kwargs["lesson_id"])

    @cached_property
    def _pupils(self) -> dict[str, User]:
        return {each.user.name_key: each.user for each in self.club.pupils}

    def pupil(self, username: str, field: str) -> User:
        if (user := self._pupils.get(name_key(username))) is None:
            fault = _("This class has no pupil “%(name)s”.") % {"name": excerpt(username)}
            raise serializers.ValidationError({field: fault})
        return user

    def plan(self, body: dict[str, Any]) -> Plan:
        pupils = [self.pupil(each, "pupils") for each in body["pupils"] or ()]
        tables = [[self.pupil(each, "tables") for each in table] for table in body["tables"]]
        handicaps = body["handicaps"].items()
        return Plan(
            rules=body["rules"] or {},
            pupils=pupils if pupils or tables else pupils_here(self.club),
            tables=tables,
            handicaps={self.pupil(each, "handicaps").pk: seconds for each, seconds in handicaps},
            **{name: body[name] for name in ("ruleset", *PLAIN_CHOICES)},
        )


class AttendanceView(_LessonRoute):
    """For a teacher: who is here."""

    serializer_class = ClassAttendanceSerializer

    def get(self, request: Request, club_id: str) -> Response:
        return self.answer(overview_of(self.club, None))


class LessonsView(_LessonRoute, ListRoute):
    """For a teacher: the class's lessons, newest first."""

    def get_queryset(self) -> QuerySet[Lesson]:
        last_round = Prefetch("tables", LessonTable.objects.filter(round=F("lesson__round")))
        return self.club.lessons.prefetch_related(last_round).order_by("-id")

    @extend_schema(request=NewLessonSerializer, responses={201: LessonSerializer})
    def post(self, request: Request, club_id: str) -> Response:
        """Start a lesson, and send each pupil to their table."""
        plan = self.plan(self.read_body(NewLessonSerializer))
        return self.answer(running.start(self.club, plan), 201)


class LessonView(_LessonRoute):
    """For a teacher: one lesson."""

    def get(self, request: Request, club_id: str, lesson_id: int) -> Response:
        return self.answer(self.lesson)


class LiveLessonView(_LessonRoute):
    """For a teacher: every table of the current round, with who needs help."""

    serializer_class = LiveLessonSerializer

    def get(self, request: Request, club_id: str, lesson_id: int) -> Response:
        return self.answer(overview_of(self.club, self.lesson))


class DiscussionView(_LessonRoute):
    """For a teacher: a table's cards and their sets, even in a pause."""

    serializer_class = DiscussionSerializer

    def get(self, request: Request, club_id: str, lesson_id: int, number: int) -> Response:
        return self.answer(discussion_of(self.lesson, number))


class RoundsView(_LessonRoute):
    @extend_schema(request=NextRoundSerializer, responses={201: LessonSerializer})
    def post(self, request: Request, club_id: str, lesson_id: int) -> Response:
        """End the games that still run, and start the next round."""
        body = self.read_body(NextRoundSerializer)
        running.next_round(self.lesson, self.plan(body), after=body["after"])
        return self.answer(self.lesson, 201)


class LatecomersView(_LessonRoute):
    @extend_schema(request=LatecomersSerializer)
    def post(self, request: Request, club_id: str, lesson_id: int) -> Response:
        """Seat pupils who have no table in this round."""
        body = self.read_body(LatecomersSerializer)
        named = [self.pupil(each, "pupils") for each in body["pupils"] or ()]
        running.seat_latecomers(self.lesson, named or pupils_here(self.club), body["table"])
        return self.answer(self.lesson)


class _ActionView(_LessonRoute):
    change: Callable[[Lesson], None]

    @extend_schema(request=None)
    def post(self, request: Request, club_id: str, lesson_id: int) -> Response:
        self.read_body(StrictSerializer)
        self.change(self.lesson)
        return self.answer(self.lesson)


class PauseView(_ActionView):
    """Pause every table. No pupil can lift it."""

    change = staticmethod(running.pause)


class ResumeView(_ActionView):
    """Let every table play on."""

    change = staticmethod(running.resume)


class StopView(_ActionView):
    """End the round's games as they stand. Their sets count, and the lesson goes on."""

    change = staticmethod(running.stop)


class EndView(_ActionView):
    """End the lesson, with any games that still run."""

    change = staticmethod(running.end)
