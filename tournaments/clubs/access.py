"""Who may open a club or a class. Their pages and their API both come through here."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts import privacy
from accounts.models import User
from config.common.api.errors import ApiError
from tournaments.clubs.models import Club, Member, Role


def club_seen_by(club_id: str, user: User | None) -> Club:
    """A public club, or one that the user is in. Any other does not exist, and nor does a class."""
    return get_object_or_404(Club.objects.seen_by(user), pk=club_id)


def membership_of(club: Club, user: User | None) -> Member | None:
    return club.members.filter(user=user).first() if user else None


def is_organiser(club: Club, user: User | None) -> bool:
    return user is not None and club.members.filter(user=user, role=Role.ORGANISER).exists()


def club_organised_by(club_id: str, user: User | None) -> Club:
    club = club_seen_by(club_id, user)
    if not is_organiser(club, user):
        raise ApiError(403, "not_organiser", _("Only this club’s organisers can do that."))
    return club


def class_of(club_id: str, user: User | None) -> Club:
    """A class that the user is in. To anybody else it does not exist."""
    if not privacy.may_see(user, club_id):
        raise Http404
    return get_object_or_404(Club, pk=club_id)


def taught_by(club_id: str, user: User | None) -> Club:
    club = class_of(club_id, user)
    if user is None or user.is_pupil:
        raise ApiError(403, "not_teacher", _("Only this class’s teachers can do that."))
    return club


def require_open(club: Club) -> None:
    if club.archived_at:
        raise ApiError(409, "archived", _("This class is archived. Reopen it to change anything."))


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
        club.archived_at = stored.archived_at
        if not even_archived:
            require_open(club)
        yield
