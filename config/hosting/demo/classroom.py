"""A class, with four weeks of lessons, dailies, practice that is partly done, and an event."""

from datetime import date, datetime, time, timedelta
from typing import Final

from django.utils import timezone

from accounts.models import User
from config.hosting.demo.practice import run_drill
from config.hosting.demo.stage import Habits, Stage
from games.daily import attempts, days, schedule
from games.learn.exercises import ThirdCard
from games.learn.models import FinishedTutorial
from tournaments import results, running
from tournaments.clubs import classes, events, pupils
from tournaments.clubs.lessons import running as lessons
from tournaments.clubs.lessons.planning import Plan
from tournaments.clubs.models import Club, Task
from tournaments.clubs.practice.activities import Activity
from tournaments.clubs.practice.assignments import assign

TEACHER: Final = "demo-teacher"

_FIRST_NAMES: Final = """
    Ada Bo Cleo Dev Esme Femi Gus Hana Ivo Juno Kai Lila
    Milo Nia Otto Pia Quin Rosa Sami Tao Uma Vik Wanda Yuri
""".split()
_WEEKS: Final = 4
_SETS_IN_A_LESSON: Final = 6
# The property that some pupils keep overlooking.
_OVERLOOKED: Final = {"Bo": "shading", "Hana": "shading", "Otto": "number", "Uma": "shape"}
_PUPILS_IN_A_DAILY: Final = 5
# A lesson is one transaction, so the class has them in small groups to keep that short.
_GROUP: Final = 6


def teach(stage: Stage, today: date) -> Club:
    stage.now = _morning(today - timedelta(weeks=_WEEKS))
    with stage.turn():
        teacher = User.objects.create_user(TEACHER, date_joined=stage.now)
        club = classes.make(teacher, "Demo class")
        members = pupils.add(club, teacher, [f"{name} Demo" for name in _FIRST_NAMES])
    children = [member.user for member in members]
    for week in range(_WEEKS):
        stage.now = _morning(today - timedelta(weeks=_WEEKS - 1 - week, days=2))
        for number, (name, child) in enumerate(zip(_FIRST_NAMES, children, strict=True)):
            stage.habits[child.name] = _habits(name, number, week)
        for first in range(0, len(children), _GROUP):
            _give_lesson(stage, club, children[first : first + _GROUP])
    _set_practice(stage, club, children, due=today + timedelta(5))
    return club


def play_daily(stage: Stage, club: Club) -> None:
    began = stage.now
    [challenge] = [c for c in schedule.challenges_on(days.today()) if c.ruleset == "puzzle"]
    # A running server may have closed this day, if it is past by its clock.
    challenge.closed = False
    for pupil in stage.chance.sample(list(club.pupils), _PUPILS_IN_A_DAILY):
        stage.now = began
        with stage.turn():
            stage.play_out(attempts.start(challenge, pupil.user).game_id)


def begin_event(stage: Stage, club: Club) -> None:
    """At real tables, with the first round's results in and the second round waiting."""
    teacher, usernames = User.objects.get(username=TEACHER), [p.user.username for p in club.pupils]
    values = {"name": "Demo: class cup", "ruleset": "classic", "venue": "table", "rounds": 3}
    with stage.turn():
        made = events.create(club, teacher, values, usernames)
        with running.changing(made.id, teacher) as event:
            for table in running.start_round(event).tables.all():
                seats = table.seats.all()
                scores = {seat.entry_id: stage.chance.randint(3, 13) for seat in seats}
                results.enter(event, table.pk, scores=scores, absent=[], winners=[])


def _morning(day: date) -> datetime:
    return datetime.combine(day, time(9), timezone.get_default_timezone())


def _habits(name: str, number: int, week: int) -> Habits:
    """Every other pupil gets quicker from week to week."""
    seconds = 14 + 2 * (number % 7)
    return Habits(seconds * (1 if number % 2 else 2 * 0.65**week), _OVERLOOKED.get(name, ""))


def _give_lesson(stage: Stage, club: Club, children: list[User]) -> None:
    rules = {"target": _SETS_IN_A_LESSON}
    plan = Plan(ruleset=stage.rulesets["classic"], rules=rules, table_size=1, pupils=children)
    with stage.turn():
        lesson = lessons.start(club, plan)
        for table in lesson.current_tables:
            stage.play_out(table.game_id)
        lessons.end(lesson)


def _set_practice(stage: Stage, club: Club, children: list[User], due: date) -> None:
    with stage.turn():
        assign(club, Activity(Task.TUTORIAL))
        assign(club, Activity(Task.DRILL, ThirdCard.slug), due)
        stage.now += timedelta(hours=1)
        for child in children[1:18]:
            FinishedTutorial.objects.create(user=child, ruleset="classic", finished_at=stage.now)
    for child in children[::4]:
        run_drill(stage, child, ThirdCard.slug)
