"""What belongs to a class is seen only inside that class. This is the one place that decides it.

A pupil, and each game and event of pupils, has the id of its class in a column, `classroom`.
For everybody and everything else that column is empty.
"""

from typing import Any

from django.db.models import Q

from accounts import signals
from accounts.models import User


def classrooms_of(user: User | None) -> frozenset[str]:
    """The ids of the classes that somebody is in, as a pupil or as a teacher."""
    if user is None or user.is_guest:
        return frozenset()
    if user.is_pupil:
        return frozenset([user.classroom])
    answers: list[Any] = signals.classrooms_requested.send(User, user=user)
    return frozenset(classroom for _, taught in answers for classroom in taught)


def may_see(viewer: User | None, classroom: str) -> bool:
    return not classroom or classroom in classrooms_of(viewer)


def seen_by(viewer: User | None, column: str = "classroom") -> Q:
    """`may_see` as a filter. A public list, which is the same for everybody, passes None."""
    return Q(**{f"{column}__in": ["", *classrooms_of(viewer)]})
