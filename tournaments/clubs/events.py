"""The events of a club or a class. All its organisers, or teachers, run every one of them."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User, name_key
from tournaments import entries, online, running, setup
from tournaments.clubs import access, entrants
from tournaments.clubs.models import LEADING_ROLES, Club, Member, Role
from tournaments.errors import EventError
from tournaments.log.codes import Logged
from tournaments.models import Entry, Status, Tournament, TournamentQuerySet


def of(club: Club) -> TournamentQuerySet:
    return Tournament.objects.filter(club=club.id).order_by("id")


def not_over(club: Club) -> TournamentQuerySet:
    return of(club).not_over()


def soonest_first(listed: TournamentQuerySet) -> TournamentQuerySet:
    """Those that are not over: the running ones, and then the others by their start."""
    return listed.not_over().order_by("-status", F("starts_at").asc(nulls_last=True), "-created_at")


def led_by(club_id: str, user: User) -> Club:
    """The refusal is the same whether or not the club exists, since a class is secret."""
    leading = user.memberships.filter(club=club_id, role__in=LEADING_ROLES)
    if own := leading.select_related("club").first():
        return own.club
    raise ValidationError({"club": _("You teach no class, and organise no club, with this id.")})


def create(
    club: Club, owner: User, values: Mapping[str, Any], usernames: Sequence[str] = ()
) -> Tournament:
    """Makes the event and enters these members, or does neither."""
    values = {**values, "club": club.id}
    if club.is_class:
        values = {**setup.FIXED_IN_A_CLASS, **values, "classroom": club.id}
    with access.changing(club):
        access.require_leader(club, owner)
        made = setup.create(owner, {"private": True, **values} if club.private else values)
        leaders = club.members.filter(role__in=LEADING_ROLES)
        made.organisers.add(*leaders.values_list("user", flat=True))
        with running.changing(made.id, owner) as event:
            enter_members(event, usernames)
    return event


def enter_member(event: Tournament, username: str) -> Entry:
    """For an organiser. A member who has an entry already is brought back."""
    [user] = _members_called(event, [username])
    if event.entries.filter(user=user).exists():
        return entries.enter(event, user)
    return entries.add_people(event, [user])[0]


def enter_members(event: Tournament, usernames: Sequence[str]) -> list[Entry]:
    """For an organiser. Whoever has an entry is passed over, so a withdrawal stands."""
    entered = set(event.entries.values_list("user", flat=True))
    users = [user for user in _members_called(event, usernames) if user.pk not in entered]
    return entries.add_people(event, users) if users else []


def real_names(event: Tournament, viewer: User | None) -> dict[int, str]:
    """By entry, for a teacher of the event's class. For anybody else it is empty."""
    members = Member.objects.filter(club=event.classroom)
    if not (event.classroom and viewer and members.filter(user=viewer, role=Role.TEACHER).exists()):
        return {}
    entered = members.filter(role=Role.PUPIL, user__entries__tournament=event)
    return dict(entered.values_list("user__entries", "name"))


def add_organiser(club: Club, user: User) -> None:
    """Events that are over get no lock of their own, since a club may have hundreds."""
    user.organised.add(*of(club).only("id"))
    for each in not_over(club):
        with running.changing(each.id) as event:
            online.let_watch(event, user)


def remove_organiser(club: Club, user: User) -> None:
    for each in not_over(club).filter(organisers=user):
        with running.changing(each.id) as event:
            event.organisers.remove(user)
            online.stop_watching(event, user)
    user.organised.remove(*of(club).filter(organisers=user).only("id"))
    of(club).filter(owner=user).update(owner=None)


def remove_teacher(club: Club, teacher: User) -> None:
    remove_organiser(club, teacher)
    for each in not_over(club).filter(entries__user=teacher):
        with running.changing(each.id) as event:
            if not event.is_over:
                entries.withdraw(event, event.entries.get(user=teacher))


def has_heir(event: Tournament) -> bool:
    """Whether a member would take the event's club over, if its last organiser went."""
    return _members(event).filter(role=Role.MEMBER).exists()


def make_private(club: Club) -> None:
    # All are locked, so that none is made public meanwhile.
    for each in of(club).select_for_update(no_key=True):
        if not each.private:
            with running.changing(each.id) as event:
                event.log(Logged.SETTING_CHANGED, "False", "True", setting="private")
                setup.set_private(event, private=True)


def end(event: Tournament) -> None:
    """One that has begun keeps its results so far."""
    with running.changing(event.id) as locked:
        if locked.status == Status.RUNNING:
            running.finish_now(locked)
        elif locked.status == Status.OPEN:
            running.cancel(locked)


def _members(event: Tournament) -> QuerySet[Member]:
    return Member.objects.filter(club=event.club, user__is_active=True).select_related("user")


def _members_called(event: Tournament, usernames: Sequence[str]) -> list[User]:
    if usernames and not event.club:
        detail = _("Only a club’s or a class’s event takes usernames. Others enter themselves.")
        raise EventError("not_a_member", detail, 400)
    if usernames and not entrants.may_list(event, event.actor):
        # Or the answer would tell a co-organiser from outside who is a member.
        raise EventError("not_member", _("Only this club’s members can do that."), 403)
    known = {member.user.name_key: member.user for member in _members(event)}
    wanted = {name_key(each.strip()): each for each in usernames}
    for key, typed in wanted.items():
        if key not in known:
            detail = _("This event’s class or club has no member called “%(name)s”.")
            raise EventError("not_a_member", detail % {"name": typed[:40]}, 400)
    return [known[key] for key in wanted]
