"""A club is founded, has its settings changed, and is deleted."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from accounts.chat import feed
from accounts.models import User
from accounts.names import validate_printable
from config.common.limits import Limit
from tournaments.clubs import access, allowances, events
from tournaments.clubs.clubhouse.chat import ClubChat
from tournaments.clubs.models import Club, Kind, Role
from tournaments.models import new_code
from tournaments.repeats.models import Series, Stopped


def clean_description(text: str) -> str:
    validate_printable("".join(text.split()))
    return text


@transaction.atomic
def found(organiser: User, name: str, **settings: Any) -> Club:
    Limit.NEW_CLUBS.spend(organiser.pk)
    access.lock_person(organiser)
    allowances.check_one_more_to_organise(organiser)
    allowances.check_one_more_club(organiser)
    club = Club.objects.create(kind=Kind.CLUB, name=name, **settings)
    club.members.create(user=organiser, role=Role.ORGANISER)
    return club


def change(club: Club, settings: Mapping[str, Any]) -> None:
    """Closing a club makes its events private. Opening it makes none of them public."""
    with access.changing(club):
        for name, value in settings.items():
            setattr(club, name, value)
        club.save(update_fields=list(settings))
        if settings.get("private"):
            events.make_private(club)


def replace_code(club: Club) -> None:
    change(club, {"code": new_code()})


def delete(club: Club) -> None:
    """Its events stay, with their organisers, games and results, as events of no club."""
    with access.changing(club):
        series = list(events.of(club).values_list("series", flat=True).order_by().distinct())
        events.of(club).update(club="")
        Series.objects.filter(pk__in=series).stop(Stopped.NO_CLUB)
        feed.nudge([ClubChat.key_of(club.id)])
        club.delete()
