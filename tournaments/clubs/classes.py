"""The life of a class: it is made, gains and loses teachers, and is archived or deleted."""

import time
from collections.abc import Iterable, Iterator
from typing import Final, TypeVar

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import signals
from accounts.data import delete_account
from accounts.models import User, name_key
from accounts.receivers import announce
from config.common.api.errors import ApiError
from config.common.limits import Limit
from games.models import Game
from tournaments import setup
from tournaments.clubs import access, allowances, events
from tournaments.clubs.cards.issuing import log_out_everywhere
from tournaments.clubs.lessons import running
from tournaments.clubs.models import Club, Kind, Member, Role

_GAMES_AT_ONCE: Final = 10

_T = TypeVar("_T")


def require_maker(user: User) -> None:
    if not allowances.may_make_classes(user):
        raise ApiError(403, "staff_only", _("On this site, only staff can make a class."))


@transaction.atomic
def make(teacher: User, name: str) -> Club:
    require_maker(teacher)
    Limit.NEW_CLUBS.spend(teacher.pk)
    access.lock_person(teacher)
    allowances.check_one_more_class(teacher)
    club = Club.objects.create(kind=Kind.CLASS, name=name)
    club.members.create(user=teacher, role=Role.TEACHER)
    return club


def rename(club: Club, name: str) -> None:
    with access.changing(club):
        club.name = name
        club.save(update_fields=["name"])


def add_teacher(club: Club, by: User, username: str) -> Member:
    adults = User.objects.filter(is_active=True, is_guest=False, classroom="")
    teacher = adults.exclude(blocks__blocked=by).filter(name_key=name_key(username.strip())).first()
    if teacher is None:
        detail = _("No account of that name can be added. Ask your colleague for their username.")
        raise ApiError(400, "no_such_user", detail)
    with access.changing(club, teacher, even_archived=True):
        if present := club.teachers.filter(user=teacher).first():
            return present
        if club.teachers.count() >= allowances.TEACHERS_OF_A_CLASS:
            detail = _("A class’s limit of teachers is %(most)s.")
            most = {"most": allowances.TEACHERS_OF_A_CLASS}
            raise ApiError(409, "too_many_teachers", detail % most)
        allowances.check_one_more_class(teacher)
        allowances.check_more_pupils(teacher, club.pupils.count())
        events.add_teacher(club, teacher)
        return club.members.create(user=teacher, role=Role.TEACHER)


def remove_teacher(club: Club, teacher: User) -> None:
    if not _leave_to_others(club, teacher):
        detail = _("A class needs a teacher. Add another first, or delete the class.")
        raise ApiError(409, "last_teacher", detail)


def leave_all(teacher: User) -> None:
    """Before a teacher's account goes. Children's data is not kept with nobody in charge of it."""
    for club in Club.objects.taught_by(teacher):
        if not _leave_to_others(club, teacher):
            delete(club)


def taught_alone(teacher: User) -> list[Club]:
    return [club for club in Club.objects.taught_by(teacher) if club.teachers.count() == 1]


def archive(club: Club) -> None:
    """End its events, log the pupils out, and take them out of their games."""
    with access.changing(club, even_archived=True):
        club.archived_at = club.archived_at or timezone.now()
        club.save(update_fields=["archived_at"])
    for event in giving_way(events.not_over(club)):
        events.end(event)
    if lesson := running.current(club):
        running.end(lesson)
    for pupil in giving_way(club.pupils):
        with transaction.atomic():
            log_out_everywhere(pupil.user)
        signals.leaving.send(User, user=pupil.user)


def reopen(club: Club) -> None:
    with access.changing(club, even_archived=True):
        club.archived_at = None
        club.save(update_fields=["archived_at"])


def delete(club: Club) -> None:
    """Erase a class with its pupils, events and games, in many short transactions.

    If it is cut short, what is left is an archived class, which can be deleted again.
    """
    archive(club)
    for event in giving_way(events.of(club)):
        setup.erase(event)
    # A rated game from before an account was moved in stays, since others' ratings rest on it.
    games = Game.objects.filter(classroom=club.id, rated_game=None)
    ids = list(games.values_list("id", flat=True))
    for first in giving_way(range(0, len(ids), _GAMES_AT_ONCE)):
        Game.objects.filter(id__in=ids[first : first + _GAMES_AT_ONCE]).delete()
    for pupil in giving_way(club.pupils):
        delete_account(pupil.user)
    club.delete()


def _leave_to_others(club: Club, teacher: User) -> bool:
    with access.changing(club, even_archived=True):
        if not club.teachers.exclude(user=teacher).exists():
            return False
        club.teachers.filter(user=teacher).delete()
        events.remove_teacher(club, teacher)
        announce(teacher.pk)
    return True


def giving_way(steps: Iterable[_T]) -> Iterator[_T]:
    """Rests after each step for as long as it took.

    SQLite keeps no queue for its lock, so a move would not get in between one step and the next.
    """
    for step in steps:
        began = time.perf_counter()
        yield step
        time.sleep(time.perf_counter() - began)
