"""Setting practice, taking it back, and who has done it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Final

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config.common.api.errors import ApiError
from config.common.errors import NotFoundError
from games.daily import days
from games.learn.exercises import exercise_named
from tournaments.clubs import access
from tournaments.clubs.models import Assignment, Club, Member, Task
from tournaments.clubs.practice.activities import Activity, last_done

MOST_IN_A_CLASS: Final = 20
# For so long after it was set, or until it is due, a pupil sees the tick on finished practice.
_TICK_SHOWN_FOR: Final = timedelta(days=7)


@dataclass(frozen=True)
class Practice:
    """An assignment, with those of some pupils who have done it and those who have not."""

    assignment: Assignment
    activity: Activity
    done: list[Member]
    not_done: list[Member]

    @property
    def size(self) -> int:
        return len(self.done) + len(self.not_done)

    @property
    def is_overdue(self) -> bool:
        return bool(self.not_done and self.assignment.due and self.assignment.due < days.today())


def assign(club: Club, activity: Activity, due: date | None = None) -> Assignment:
    """Setting the same thing twice in a day, as a double click does, can change only `due`."""
    _check(activity, due)
    what = {"task": activity.task, "drill": activity.drill}
    with access.changing(club):
        if same := club.assignments.filter(set_at__date=days.today(), **what).first():
            same.due = due or same.due
            same.save(update_fields=["due"])
            return same
        if club.assignments.count() >= MOST_IN_A_CLASS:
            detail = _("A class’s limit of practice tasks is %(most)s. Take an old one back first.")
            raise ApiError(409, "too_much_practice", detail % {"most": MOST_IN_A_CLASS})
        return club.assignments.create(due=due, **what)


def take_back(club: Club, assignment_id: int) -> None:
    with access.changing(club):
        get_object_or_404(club.assignments, pk=assignment_id).delete()


def practice_of(club_id: str, pupils: Sequence[Member]) -> list[Practice]:
    """The newest first."""
    return with_pupils(list(Assignment.objects.filter(club=club_id).order_by("-id")), pupils)


def with_pupils(assignments: Sequence[Assignment], pupils: Sequence[Member]) -> list[Practice]:
    """Practice counts as done if it was finished after it was set."""
    if not assignments:
        return []
    last = last_done([pupil.user_id for pupil in pupils], min(a.set_at for a in assignments))

    def practice(assignment: Assignment) -> Practice:
        found = Practice(assignment, Activity(assignment.task, assignment.drill), [], [])
        for pupil in pupils:
            at = last.get((pupil.user_id, found.activity))
            (found.done if at and at >= assignment.set_at else found.not_done).append(pupil)
        return found

    return list(map(practice, assignments))


def own_practice(user: User) -> list[Practice]:
    return practice_of(user.classroom, list(user.memberships.filter(club=user.classroom)))


def for_home_page(user: User) -> list[Practice]:
    """What is still to do comes first. Whatever was set more than once is listed once."""
    newest = {each.activity: each for each in reversed(own_practice(user))}
    shown = [each for each in newest.values() if each.not_done or _is_recent(each.assignment)]
    return sorted(shown, key=lambda each: (bool(each.done), each.assignment.due or date.max))


def _is_recent(assignment: Assignment) -> bool:
    is_new = timezone.now() - assignment.set_at < _TICK_SHOWN_FOR
    return is_new or (assignment.due or date.min) >= days.today()


def _check(activity: Activity, due: date | None) -> None:
    if due and due < days.today():
        raise ApiError(400, "due_in_the_past", _("That day has passed. Choose today or later."))
    if activity.task == Task.DRILL:
        try:
            exercise_named(activity.drill)
        except NotFoundError as error:
            raise ApiError(400, "no_such_drill", str(error)) from None
    elif activity.drill:
        raise ApiError(400, "no_such_drill", _("Only a drill takes the name of a drill."))
