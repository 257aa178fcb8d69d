"""Staff turn accounts that they made with `accounts.bulk` into pupils."""

from collections.abc import Collection

from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, QuerySet
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from accounts import privacy
from accounts.models import User, name_key
from config.common.api.errors import ApiError
from tournaments.clubs import access, classes, pupils, usernames
from tournaments.clubs.cards.issuing import log_out_everywhere
from tournaments.clubs.models import Club, Member, Role


def movable_by(staff: User) -> QuerySet[User]:
    """Moving an account takes it over, so it must be one whose first link this person held.

    A superuser may also move those that other staff made.
    """
    if not staff.has_perm("accounts.add_user"):
        return User.objects.none()
    about_users = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User))
    made = about_users.filter(action_flag=ADDITION, **{} if staff.is_superuser else {"user": staff})
    plain = User.objects.filter(is_active=True, is_staff=False, is_superuser=False, classroom="")
    theirs = plain.alias(key=Cast("pk", CharField())).filter(key__in=made.values("object_id"))
    return theirs.exclude(memberships__role=Role.TEACHER)


def move(club: Club, staff: User, old_usernames: Collection[str]) -> list[Member]:
    users = _chosen(staff, old_usernames)
    pupils.check_room(club, staff, len(users))
    names = [user.username for user in users]
    made_up = usernames.make_up(names, pupils.classmates_in(club))
    with access.changing(club, staff):
        pupils.check_room(club, staff, len(users))
        # Another request may have moved one of them meanwhile.
        accounts = User.objects.filter(pk__in=[user.pk for user in users]).order_by("pk")
        list(accounts.select_for_update(no_key=True))
        _chosen(staff, old_usernames)
        for user, username in zip(users, made_up, strict=True):
            user.username, user.classroom = username, club.id
            user.save(update_fields=["username", "name_key", "classroom"])
            log_out_everywhere(user)
        moved = pupils.enrol(club, list(zip(users, names, strict=True)))
    for user in classes.giving_way(users):
        privacy.withdraw_from_public(user)
    return moved


def _chosen(staff: User, old_usernames: Collection[str]) -> list[User]:
    wanted = {name_key(each): each for each in old_usernames}
    found = {user.name_key: user for user in movable_by(staff).filter(name_key__in=wanted)}
    for key, typed in wanted.items():
        if key not in found:
            detail = _("“%(name)s” is not among the accounts that you made and can move.")
            raise ApiError(403, "not_movable", detail % {"name": typed[:40]})
    return [found[key] for key in wanted]
