"""The life of a class: it is made, gains and loses teachers, and is archived or deleted."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import signals
from accounts.models import User
from accounts.receivers import announce
from config.common.api.errors import ApiError
from config.common.limits import Limit
from config.common.pacing import paced
from games.play.leaving import take_out
from games.play.listings import games_of
from tournaments.clubs import access, allowances, erasing, events, pupils
from tournaments.clubs.cards.issuing import log_out_everywhere
from tournaments.clubs.lessons import running
from tournaments.clubs.models import Club, Kind, Member, Role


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


def make_with_pupils(teacher: User, name: str, pupils_names: Sequence[str]) -> Club:
    """Both or neither. One transaction would keep games waiting while usernames are made up."""
    club = make(teacher, name)
    try:
        pupils.add(club, teacher, pupils_names)
    except ApiError:
        club.delete()
        raise
    return club


def rename(club: Club, name: str) -> None:
    with access.changing(club):
        club.name = name
        club.save(update_fields=["name"])


def add_teacher(club: Club, by: User, username: str) -> Member:
    teacher = _colleague(by, username)
    with access.changing(club, teacher, even_archived=True):
        # Staff may have made a pupil of them meanwhile.
        _colleague(by, username)
        if present := club.teachers.filter(user=teacher).first():
            return present
        allowances.check_one_more_teacher(club)
        allowances.check_one_more_class(teacher)
        allowances.check_more_pupils(teacher, club.pupils.count())
        events.add_organiser(club, teacher)
        return club.members.create(user=teacher, role=Role.TEACHER, is_unasked=True)


def added_to(teacher: User) -> QuerySet[Club]:
    """The classes in which they have not yet said whether they stay."""
    return Club.objects.filter(members__user=teacher, members__is_unasked=True).order_by("name")


def stay(club: Club, teacher: User) -> None:
    club.teachers.filter(user=teacher).update(is_unasked=False)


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
    shared = _teachers_besides(teacher).values("club")
    return list(Club.objects.taught_by(teacher).exclude(pk__in=shared))


def archive(club: Club) -> None:
    """Log the pupils out, and then end their events and games."""
    with access.changing(club, even_archived=True):
        club.archived_at = club.archived_at or timezone.now()
        club.save(update_fields=["archived_at"])
        log_out_everywhere(club.pupils)
    for event in paced(events.not_over(club)):
        events.end(event)
    if lesson := running.current(club):
        running.end(lesson)
    for pupil in paced(club.pupils):
        signals.leaving.send(User, user=pupil.user)


def reopen(club: Club) -> None:
    with access.changing(club, even_archived=True):
        club.archived_at = None
        club.save(update_fields=["archived_at"])


def delete(club: Club) -> None:
    """The class is gone for everybody at once. What is not erased here is left to the sweep."""
    if lesson := running.current(club):
        running.end(lesson)
    with access.changing(club, even_archived=True):
        club.archived_at = timezone.now()
        club.save(update_fields=["archived_at"])
        for user_id in club.members.values_list("user", flat=True):
            announce(user_id)
        User.objects.filter(classroom=club.id).update(is_active=False)
        club.teachers.delete()
    erasing.erase_some(club)


def _colleague(of: User, username: str) -> User:
    adults = User.objects.named(username.strip()).filter(is_guest=False, classroom="")
    found = adults.filter(is_active=True).exclude(blocks__blocked=of).first()
    if found is None:
        detail = _("No account of that name can be added. Ask your colleague for their username.")
        raise ApiError(400, "no_such_user", detail)
    return found


def _teachers_besides(teacher: User) -> QuerySet[Member]:
    """One who is banned cannot look after a class."""
    return Member.objects.filter(role=Role.TEACHER, user__is_active=True).exclude(user=teacher)


def _leave_to_others(club: Club, teacher: User) -> bool:
    with access.changing(club, even_archived=True):
        if not _teachers_besides(teacher).filter(club=club).exists():
            return False
        club.teachers.filter(user=teacher).delete()
        events.remove_teacher(club, teacher)
        announce(teacher.pk)
    take_out(teacher, games_of(teacher).filter(classroom=club.id))
    return True
