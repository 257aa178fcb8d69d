"""Adding pupils to a class, correcting their names, and removing them."""

from collections.abc import Sequence
from typing import Final

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.shortcuts import get_object_or_404

from accounts import signals
from accounts.data import delete_account
from accounts.models import User, name_key
from config.common.alphabet import alphabetical
from config.common.limits import Limit
from tournaments.clubs import access, allowances, usernames
from tournaments.clubs.cards import issuing
from tournaments.clubs.lessons import running
from tournaments.clubs.models import Club, Member, Role
from tournaments.roster import Choices, Roster, read_roster
from tournaments.roster.preview import Preview

_TRIES: Final = 3


def in_order(club: Club) -> list[Member]:
    return sorted(club.pupils.select_related("card"), key=lambda pupil: alphabetical(pupil.name))


def called(club: Club, username: str) -> Member:
    return get_object_or_404(club.pupils, user__in=User.objects.named(username))


def preview(club: Club | None, teacher: User, data: bytes, choices: Choices) -> Preview:
    """`club` is None for a class that is yet to be made."""
    Limit.ROSTERS.spend(teacher.pk)
    return Preview(data, _names_taken(club), choices)


def read(club: Club | None, teacher: User, data: bytes, choices: Choices) -> Roster:
    Limit.ROSTERS.spend(teacher.pk)
    roster = read_roster(data, _names_taken(club), choices)
    check_room(club, teacher, len(roster.names))
    return roster


def check_room(club: Club | None, teacher: User, more: int) -> None:
    allowances.check_class_size(club.pupils.count() if club else 0, more)
    allowances.check_more_pupils(teacher, more)


def add(club: Club, teacher: User, names: Sequence[str]) -> list[Member]:
    """Make an account and a card for each name, or for none."""
    if not names:
        return []
    for _try in range(_TRIES):
        # Outside the lock, for which games on SQLite would wait.
        made_up = usernames.make_up(names, classmates_in(club))
        with access.changing(club, teacher):
            check_room(club, teacher, len(names))
            if not _names_taken(club).isdisjoint(map(name_key, names)):
                break
            if users := _new_users(club, made_up):
                return enrol(club, list(zip(users, names, strict=True)))
    raise access.changed_meanwhile()


def enrol(club: Club, people: Sequence[tuple[User, str]]) -> list[Member]:
    """`people` has each pupil's account and real name."""
    pupils = Member.objects.bulk_create(
        Member(club=club, user=user, role=Role.PUPIL, name=name) for user, name in people
    )
    issuing.issue(pupils)
    return pupils


def rename(pupil: Member, name: str) -> None:
    """Correct a real name. If the username would give the new one away, it changes too."""
    user, must_change = pupil.user, usernames.gives_away(pupil.user.username, name)
    if must_change:
        [user.username] = usernames.make_up([name], classmates_in(pupil.club))
    with access.changing(pupil.club):
        pupil.name = name
        Member.objects.filter(pk=pupil.pk).update(name=name)
        if must_change:
            user.save(update_fields=["username", "name_key"])
    if must_change:
        signals.renamed.send(User, user=user)


def remove(pupil: Member) -> None:
    """Erase the pupil's account. Classmates keep their games, with an anonymous seat."""
    running.end_games_of(pupil.user)
    delete_account(pupil.user)


def classmates_in(club: Club) -> list[tuple[str, str]]:
    return list(club.pupils.values_list("name", "user__username"))


def _names_taken(club: Club | None) -> set[str]:
    return set(map(name_key, club.pupils.values_list("name", flat=True))) if club else set()


def _new_users(club: Club, made_up: list[str]) -> list[User]:
    """Returns none if somebody else has just taken one of the usernames."""
    users = (
        User(
            username=each, name_key=name_key(each), classroom=club.id, password=make_password(None)
        )
        for each in made_up
    )
    try:
        with transaction.atomic():
            return User.objects.bulk_create(users)
    except IntegrityError:
        return []
