"""Staff turn accounts that they handed out into pupils."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import privacy
from accounts.data import remove_ways_in
from accounts.handed_out import handed_out_by
from accounts.models import User, name_key
from config.common.api.errors import ApiError
from config.common.pacing import paced
from tournaments.clubs import access, pupils, usernames
from tournaments.clubs.models import Club, Member, Role


def movable_by(staff: User) -> QuerySet[User]:
    """Moving an account takes it over, so it must be one that they could have logged in to."""
    if not staff.has_perm("accounts.add_user"):
        return User.objects.none()
    plain = Q(is_active=True, is_staff=False, is_superuser=False, is_automated=False, classroom="")
    return handed_out_by(staff).filter(plain).exclude(memberships__role=Role.TEACHER)


def move(club: Club, staff: User, old_usernames: Collection[str]) -> list[Member]:
    """One account after the other, so that a restart leaves the rest as they were."""
    users = _chosen(staff, old_usernames)
    pupils.check_room(club, staff, len(users))
    made_up = usernames.make_up([user.username for user in users], pupils.classmates_in(club))
    return [_move_one(club, staff, *each) for each in paced(zip(users, made_up, strict=True))]


def _move_one(club: Club, staff: User, user: User, made_up: str) -> Member:
    name = user.username
    with access.changing(club, staff):
        pupils.check_room(club, staff, 1)
        # Another request may have moved them, or made them a teacher, meanwhile.
        access.lock_person(user)
        _chosen(staff, [name])
        user.username, user.classroom = made_up, club.id
        user.save(update_fields=["username", "name_key", "classroom"])
        remove_ways_in(user)
        [pupil] = pupils.enrol(club, [(user, name)])
    privacy.withdraw_from_public(user)
    return pupil


def _chosen(staff: User, old_usernames: Collection[str]) -> list[User]:
    wanted = {name_key(each): each for each in old_usernames}
    found = {user.name_key: user for user in movable_by(staff).filter(name_key__in=wanted)}
    for key, typed in wanted.items():
        if key not in found:
            detail = _("“%(name)s” is not among the accounts that you made and can move.")
            raise ApiError(403, "not_movable", detail % {"name": typed[:40]})
    return [found[key] for key in wanted]
