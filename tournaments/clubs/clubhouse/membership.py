"""Joining a club, leaving it, being removed from it, and who organises it."""

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.chat import feed
from accounts.models import User, name_key
from config.common.api.errors import ApiError
from config.common.limits import Limit
from tournaments.clubs import access, allowances, events
from tournaments.clubs.clubhouse import lifecycle
from tournaments.clubs.clubhouse.chat import ClubChat
from tournaments.clubs.models import Club, Member, Role


def called(club: Club, username: str) -> Member:
    return get_object_or_404(club.members.select_related("user"), user__name_key=name_key(username))


def is_removed(club: Club, user: User | None) -> bool:
    return user is not None and club.removals.filter(user=user).exists()


def join(club: Club, user: User, code: str = "") -> Member:
    """For an account that is no guest's or pupil's. Joining twice changes nothing."""
    Limit.CLUB_CHANGES.spend(user.pk)
    with access.changing(club, user):
        if present := access.membership_of(club, user):
            return present
        if not (club.is_open_to_all or access.is_code_of(club, code)):
            raise ApiError(403, "bad_code", _("That is not this club’s code."))
        if is_removed(club, user):
            detail = _("An organiser removed you from this club. Ask them to let you back in.")
            raise ApiError(403, "removed", detail)
        allowances.check_one_more_member(club)
        allowances.check_one_more_club(user)
        member = club.members.create(user=user, role=Role.MEMBER)
        _fill_vacancy(club)
    member.refresh_from_db(fields=["role"])
    return member


def leave(club: Club, user: User) -> None:
    """If they are its last member the club is deleted, and they keep its events."""
    with access.changing(club):
        if not club.active_members.exclude(user=user).exists():
            lifecycle.delete(club)
            return
        club.members.filter(user=user).delete()
        events.remove_organiser(club, user)
        _fill_vacancy(club)
        feed.nudge([ClubChat.key_of(club.id)])


def remove(club: Club, user: User, by: User) -> None:
    """They cannot join again until `readmit`, whatever code they have."""
    with access.changing(club):
        access.require_leader(club, by)
        club.removals.get_or_create(user=user)
        leave(club, user)


def readmit(club: Club, username: str) -> None:
    """Lets them join again. It does not make them a member."""
    get_object_or_404(club.removals, user__name_key=name_key(username)).delete()


def set_role(club: Club, user: User, role: str, by: User) -> Member:
    with access.changing(club, user):
        access.require_leader(club, by)
        member = get_object_or_404(club.active_members, user=user)
        if role == member.role:
            return member
        if role == Role.ORGANISER:
            allowances.check_one_more_organiser(club)
            allowances.check_one_more_to_organise(user)
        elif not club.organisers.exclude(user=user).exists():
            detail = _("A club needs an organiser. Appoint another first.")
            raise ApiError(409, "last_organiser", detail)
        _give_role(club, member, role)
    return member


def find_successor(club: Club) -> None:
    """For when an organiser has been banned, or is being deleted."""
    with access.changing(club):
        _fill_vacancy(club)


def _fill_vacancy(club: Club) -> None:
    """If no organiser is left, the member of longest standing takes over, even past their limit."""
    if not club.organisers.exists() and (eldest := club.active_members.order_by("id").first()):
        _give_role(club, eldest, Role.ORGANISER)


def _give_role(club: Club, member: Member, role: str) -> None:
    member.role = role
    member.save(update_fields=["role"])
    if role == Role.ORGANISER:
        events.add_organiser(club, member.user)
    else:
        events.remove_organiser(club, member.user)
