"""The life of a class: it is made, gains and loses teachers, and is archived or deleted."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import signals
from accounts.models import User, name_key
from accounts.receivers import announce
from config.common.api.errors import ApiError
from config.common.limits import Limit
from tournaments.clubs import access, allowances, erasing, events
from tournaments.clubs.cards.issuing import log_out_everywhere
from tournaments.clubs.lessons import running
from tournaments.clubs.models import Club, Kind, Member, Role
from tournaments.clubs.pacing import giving_way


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
        events.add_organiser(club, teacher)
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


def _leave_to_others(club: Club, teacher: User) -> bool:
    with access.changing(club, even_archived=True):
        if not club.teachers.exclude(user=teacher).exists():
            return False
        club.teachers.filter(user=teacher).delete()
        events.remove_teacher(club, teacher)
        announce(teacher.pk)
    return True
