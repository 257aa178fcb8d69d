"""Who may open a club or a class. Their pages and their API both come through here."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts import privacy
from accounts.models import User
from config.common.api.errors import ApiError
from config.common.errors import NotFoundError
from config.common.limits import Limit
from tournaments.clubs.models import LEADING_ROLES, Club, Kind, Member, Role


def club_seen_by(club_id: str, user: User | None) -> Club:
    """A public club, or one that the user is in. Any other does not exist, and nor does a class."""
    return get_object_or_404(Club.objects.seen_by(user), pk=club_id)


def club_with_code(typed: str, user: User | None, address: str | None) -> Club:
    """Whoever has a club's code may know its name. Tries are counted by IP address."""
    Limit.CLUB_CODES.spend(address)
    club = Club.objects.filter(kind=Kind.CLUB, code=_tidy_code(typed)).first()
    if club is None or (user and user.is_pupil):
        raise NotFoundError(_("No club has that code. Ask an organiser for the current one."))
    return club


def is_code_of(club: Club, typed: str) -> bool:
    return constant_time_compare(_tidy_code(typed), club.code)


def _tidy_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed.upper()))


def membership_of(club: Club, user: User | None) -> Member | None:
    return club.members.filter(user=user).first() if user else None


def is_organiser(club: Club, user: User | None) -> bool:
    return user is not None and club.members.filter(user=user, role=Role.ORGANISER).exists()


def leads(club_id: str, user: User | int | None) -> bool:
    """Whether the user organises the club, or teaches the class."""
    return Member.objects.filter(club=club_id, user=user, role__in=LEADING_ROLES).exists()


def require_leader(club: Club, user: User) -> None:
    """Ask under the club's lock: they may have been removed while their request waited for it."""
    if not leads(club.id, user):
        raise _not_teacher() if club.is_class else _not_organiser()


def club_organised_by(club_id: str, user: User | None) -> Club:
    club = club_seen_by(club_id, user)
    if not is_organiser(club, user):
        raise _not_organiser()
    return club


def class_of(club_id: str, user: User | None) -> Club:
    """A class that the user is in. To anybody else it does not exist."""
    if not privacy.may_see(user, club_id):
        raise Http404
    return get_object_or_404(Club, pk=club_id)


def taught_by(club_id: str, user: User | None) -> Club:
    club = class_of(club_id, user)
    if user is None or user.is_pupil:
        raise _not_teacher()
    return club


def _not_organiser() -> ApiError:
    return ApiError(403, "not_organiser", _("Only this club’s organisers can do that."))


def _not_teacher() -> ApiError:
    return ApiError(403, "not_teacher", _("Only this class’s teachers can do that."))


def require_open(club: Club) -> None:
    if club.archived_at:
        raise ApiError(409, "archived", _("This class is archived. Reopen it to change anything."))


def changed_meanwhile() -> ApiError:
    return ApiError(409, "class_changed", _("The class has changed meanwhile. Try again."))


def lock_person(user: User) -> None:
    """Makes a person's requests take turns, so that together they cannot pass a limit."""
    get_object_or_404(User.objects.select_for_update(no_key=True), pk=user.pk)


@contextmanager
def changing(
    club: Club, person: User | None = None, *, even_archived: bool = False
) -> Iterator[None]:
    """A transaction that holds the club's lock, and first that of the person whose limits count."""
    with transaction.atomic():
        if person:
            lock_person(person)
        stored = get_object_or_404(Club.objects.select_for_update(no_key=True), pk=club.pk)
        # A request that waited for the lock must not bring a deleted class back.
        if stored.archived_at and not stored.teachers.exists():
            raise Http404
        club.archived_at, club.private = stored.archived_at, stored.private
        if not even_archived:
            require_open(club)
        yield
