"""Clubs that are no class: anybody with an account and the code joins."""

from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import User
from config.common.api.errors import ApiError
from config.common.limits import Limit
from tournaments.clubs import access, allowances, events
from tournaments.clubs.models import Club, Kind, Member, Role


@transaction.atomic
def found(organiser: User, name: str) -> Club:
    Limit.NEW_CLUBS.spend(organiser.pk)
    access.lock_person(organiser)
    if (
        organiser.memberships.filter(role=Role.ORGANISER).count()
        >= allowances.CLUBS_OF_AN_ORGANISER
    ):
        detail = _("An organiser’s limit of clubs is %(most)s.")
        raise ApiError(409, "too_many_clubs", detail % {"most": allowances.CLUBS_OF_AN_ORGANISER})
    club = Club.objects.create(kind=Kind.CLUB, name=name)
    club.members.create(user=organiser, role=Role.ORGANISER)
    return club


def join(club: Club, user: User, code: str) -> Member:
    Limit.CLUB_CHANGES.spend(user.pk)
    if not constant_time_compare("".join(code.split()).upper(), club.code):
        raise ApiError(403, "bad_code", _("That is not this club’s code."))
    with access.changing(club):
        if present := club.members.filter(user=user).first():
            return present
        if club.members.count() >= allowances.MEMBERS_OF_A_CLUB:
            detail = _("A club’s limit of members is %(most)s.")
            raise ApiError(409, "club_full", detail % {"most": allowances.MEMBERS_OF_A_CLUB})
        return club.members.create(user=user, role=Role.MEMBER)


def leave(club: Club, user: User) -> None:
    """The member of longest standing follows the last organiser. An empty club is deleted."""
    with access.changing(club):
        club.members.filter(user=user).delete()
        if not (eldest := club.members.order_by("id").first()):
            events.of(club).update(club="")
            club.delete()
        elif not club.members.filter(role=Role.ORGANISER).exists():
            eldest.role = Role.ORGANISER
            eldest.save(update_fields=["role"])
