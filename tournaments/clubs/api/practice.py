from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.common.api.routes import ListRoute, StrictSerializer
from games.daily import schedule
from tournaments.clubs import pupils
from tournaments.clubs.api.common import ClubRoute
from tournaments.clubs.models import Role, Task
from tournaments.clubs.practice import assignments, daily_board
from tournaments.clubs.practice.activities import Activity


class NewPracticeSerializer(StrictSerializer):
    task = serializers.ChoiceField(Task.values)
    drill = serializers.CharField(
        max_length=70, default="", allow_blank=True, help_text="A slug from `GET drills/`."
    )
    due = serializers.DateField(default=None, allow_null=True)


class PracticeSerializer(serializers.Serializer[assignments.Practice]):
    id = serializers.IntegerField(source="assignment.pk")
    task = serializers.ChoiceField(Task.values, source="activity.task")
    drill = serializers.CharField(source="activity.drill")
    name = serializers.CharField(source="activity.name")
    set_at = serializers.DateTimeField(source="assignment.set_at")
    due = serializers.DateField(source="assignment.due", allow_null=True)
    done = serializers.SerializerMethodField(help_text="Usernames. A pupil sees only their own.")

    def get_done(self, practice: assignments.Practice) -> list[str]:
        return [pupil.user.username for pupil in practice.done]


class ClassPlaceSerializer(serializers.Serializer[daily_board.Place]):
    rank = serializers.IntegerField(source="attempt.rank")
    username = serializers.CharField(source="attempt.user.username")
    name = serializers.CharField(help_text="For pupils, this is the username too.")
    score = serializers.IntegerField(source="attempt.score")
    time_ms = serializers.IntegerField(source="attempt.time_ms")
    game = serializers.CharField(source="attempt.game_id")


class PracticeView(ClubRoute, ListRoute):
    """The practice that is set for a class, the newest first."""

    serializer_class = PracticeSerializer

    def get_queryset(self) -> Any:
        reader = self.reading_member()
        seen = pupils.in_order(self.club) if reader.role == Role.TEACHER else [reader]
        return assignments.practice_of(self.club.id, seen)

    @extend_schema(request=NewPracticeSerializer, responses={201: PracticeSerializer})
    def post(self, request: Request, club_id: str) -> Response:
        """For a teacher: set the tutorial, a drill or the daily. A class may have 20."""
        self.teacher()
        body = self.read_body(NewPracticeSerializer)
        made = assignments.assign(self.club, Activity(body["task"], body["drill"]), body["due"])
        [practice] = assignments.with_pupils([made], pupils.in_order(self.club))
        return self.answer(practice, 201)


class AssignmentView(ClubRoute):
    """For a teacher: take practice back. Pupils keep their results."""

    @extend_schema(responses={204: None})
    def delete(self, request: Request, club_id: str, assignment_id: int) -> Response:
        self.teacher()
        assignments.take_back(self.club, assignment_id)
        return Response(status=204)


class ClassDailyView(ClubRoute, ListRoute):
    """A class's own ranking for one day's challenge."""

    serializer_class = ClassPlaceSerializer

    def get_queryset(self) -> Any:
        named = self.club.pupils if self.reading_member().role == Role.TEACHER else ()
        challenge = schedule.find(self.kwargs["slug"], self.kwargs["date"])
        return daily_board.places(challenge.attempts.ranked(self.club.id), named)
