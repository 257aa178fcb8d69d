"""How many clubs, classes and people in them there may be. Check these inside `access.changing`."""

from typing import Final

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from config.common.api.errors import ApiError
from tournaments.clubs.models import Club, Member, Role

PUPILS_IN_A_CLASS: Final = 200
TEACHERS_OF_A_CLASS: Final = 10
CLASSES_OF_A_TEACHER: Final = 20
PUPILS_OF_A_TEACHER: Final = 1000
CLUBS_OF_AN_ORGANISER: Final = 20
CLUBS_OF_A_MEMBER: Final = 100
MEMBERS_OF_A_CLUB: Final = 2000
ORGANISERS_OF_A_CLUB: Final = 10


def may_make_classes(user: User | None) -> bool:
    if user is None or user.is_guest or user.is_pupil:
        return False
    return user.is_staff or settings.CLASSES == "on"


def check_one_more_class(teacher: User) -> None:
    if Club.objects.taught_by(teacher).count() >= CLASSES_OF_A_TEACHER:
        detail = _("A teacher’s limit of classes is %(most)s, archived ones included.")
        raise ApiError(409, "too_many_classes", detail % {"most": CLASSES_OF_A_TEACHER})


def check_one_more_teacher(club: Club) -> None:
    if club.teachers.count() >= TEACHERS_OF_A_CLASS:
        detail = _("A class’s limit of teachers is %(most)s.")
        raise ApiError(409, "too_many_teachers", detail % {"most": TEACHERS_OF_A_CLASS})


def check_class_size(present: int, more: int) -> None:
    if present + more > PUPILS_IN_A_CLASS:
        detail = _("A class’s limit of pupils is %(most)s, and this would make %(total)s.")
        numbers = {"most": PUPILS_IN_A_CLASS, "total": present + more}
        raise ApiError(409, "class_full", detail % numbers)


def check_more_pupils(teacher: User, more: int) -> None:
    taught = Member.objects.filter(role=Role.PUPIL, club__in=Club.objects.taught_by(teacher))
    if (total := taught.count() + more) > PUPILS_OF_A_TEACHER:
        detail = _(
            "A teacher’s limit of pupils is %(most)s, archived classes included, and this would "
            "make %(total)s."
        )
        numbers = {"most": PUPILS_OF_A_TEACHER, "total": total}
        raise ApiError(409, "too_many_pupils", detail % numbers)


def check_one_more_to_organise(user: User) -> None:
    if user.memberships.filter(role=Role.ORGANISER).count() >= CLUBS_OF_AN_ORGANISER:
        detail = _("An organiser’s limit of clubs is %(most)s.")
        raise ApiError(409, "too_many_clubs", detail % {"most": CLUBS_OF_AN_ORGANISER})


def check_one_more_club(user: User) -> None:
    if Club.objects.joined_by(user).count() >= CLUBS_OF_A_MEMBER:
        detail = _("A player’s limit of clubs is %(most)s. Leave one first.")
        raise ApiError(409, "too_many_clubs", detail % {"most": CLUBS_OF_A_MEMBER})


def check_one_more_member(club: Club) -> None:
    if club.active_members.count() >= MEMBERS_OF_A_CLUB:
        detail = _("A club’s limit of members is %(most)s.")
        raise ApiError(409, "club_full", detail % {"most": MEMBERS_OF_A_CLUB})


def check_one_more_organiser(club: Club) -> None:
    if club.organisers.count() >= ORGANISERS_OF_A_CLUB:
        detail = _("A club’s limit of organisers is %(most)s.")
        raise ApiError(409, "too_many_organisers", detail % {"most": ORGANISERS_OF_A_CLUB})
