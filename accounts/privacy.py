"""What belongs to a class is seen only inside that class. This is the one place that decides it.

A pupil, and each game and event of pupils, has the id of its class in a column, `classroom`.
For everybody and everything else that column is empty. `accounts.guard` applies this to every
address, so only a list, or a name in a request's body, has to ask here.
"""

from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import signals
from accounts.data import forget_in_admin_log, new_stand_in, remove_ways_in
from accounts.models import User

_Rows = TypeVar("_Rows", bound=QuerySet[Any])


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


def may_open(viewer: User | None, classroom: str) -> bool:
    """`may_see`, but a pupil also stays inside the class, away from what strangers write."""
    if viewer is not None and viewer.is_pupil:
        return classroom == viewer.classroom
    return may_see(viewer, classroom)


def peers_of(user: User | None) -> QuerySet[User]:
    """Whom somebody can find, follow or challenge: classmates, or else those who are no pupils."""
    return User.objects.filter(classroom=user.classroom if user else "")


def are_peers(user: User | None, other: User) -> bool:
    return other.classroom == (user.classroom if user else "")


def may_see_progress(viewer: User | None, player: User) -> bool:
    """Of a profile that may be opened. A pupil's speed and mistakes are not for classmates."""
    return viewer == player or not (viewer and viewer.is_pupil)


def ranked_among(rows: _Rows, classroom: str = "") -> _Rows:
    """The rows, each with a `user`, that belong in a class's ranking, or else in the public one."""
    if classroom:
        return rows.filter(
            user__classroom=classroom, user__is_active=True, user__is_automated=False
        )
    return rows.exclude(user__in=User.objects.unranked())


def withdraw_from_public(user: User) -> None:
    """Take an account that has just become a pupil's out of everything that outsiders can see.

    Save its `classroom` and its made-up username first. Call this outside any transaction, since
    it resigns games through the write path. It may be called again if it fails. Afterwards the
    account has no password, mail address, token or session.
    """
    signals.leaving.send(User, user=user)
    with transaction.atomic():
        signals.withdrawing.send(User, user=user, stand_in=new_stand_in())
        forget_in_admin_log(user)
        remove_ways_in(user)
