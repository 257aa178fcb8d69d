from collections.abc import Iterable
from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts import signals
from accounts.data import json_file
from accounts.models import User
from tournaments.clubs import classes
from tournaments.clubs.clubhouse import membership
from tournaments.clubs.models import Club, Role


@receiver(signals.classrooms_requested)
def list_classrooms(user: User, **kwargs: Any) -> list[str]:
    return list(Club.objects.taught_by(user).values_list("id", flat=True))


@receiver(signals.leaving)
def hand_clubs_on(user: User, **kwargs: Any) -> None:
    """Somebody who is banned stays a member. An account that becomes a pupil's does not."""
    for club in Club.objects.joined_by(user):
        if user.is_pupil:
            membership.leave(club, user)
        else:
            membership.find_successor(club)


@receiver(signals.withdrawing)
def forget_removals(user: User, **kwargs: Any) -> None:
    user.club_removals.all().delete()


@receiver(signals.deletion_starting)
def leave_clubs(user: User, **kwargs: Any) -> None:
    classes.leave_all(user)
    for club in Club.objects.joined_by(user):
        membership.leave(club, user)


@receiver(signals.data_requested)
def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    """Keys and codes are left out, so that the file lets nobody in."""
    clubs = []
    for own in user.memberships.select_related("club").order_by("id"):
        club = own.club
        about: dict[str, Any] = {"id": club.id, "name": club.name, "kind": club.kind}
        about |= {"archived_at": club.archived_at, "role": own.role, "joined_at": own.joined_at}
        if own.role == Role.TEACHER:
            members = club.members.order_by("id")
            about["members"] = list(members.values("name", "role", username=F("user__username")))
        elif own.role == Role.ORGANISER:
            about |= {"description": club.description, "private": club.private}
        if own.name and not club.is_class:
            about["known_as"] = own.name
        if claims := list(own.claims.values("player", "created_at")):
            about["claims"] = claims
        clubs.append(about)
    # Without the name, which a club for members only may have changed since.
    clubs += [{"id": each.club_id, "removed_at": each.at} for each in user.club_removals.all()]
    return {"clubs.json": json_file(clubs)}
