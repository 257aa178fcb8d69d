"""A new event with the settings of another, and perhaps with its entries."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from datetime import datetime
from typing import Any, Final
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from config.common.limits import Limit
from tournaments import entries, player_ids, running, setup
from tournaments.clubs import access as club_access
from tournaments.clubs.models import LEADING_ROLES, Club
from tournaments.clubs.seasons import fixtures
from tournaments.errors import EventError
from tournaments.models import Tournament
from tournaments.repeats import dates, rhythm

# The rules are the event's own copy, so that it does not matter what became of the ruleset.
_COPIED: Final = [*setup.SETTINGS, "ruleset_name", "keys", "club", "classroom", "privacy_chosen"]
_LONGEST_NAME: Final = 80


def run_again(
    event: Tournament, organiser: User, asked: Mapping[str, Any], *, with_entries: bool = False
) -> Tournament:
    """One more event, which does not repeat. `asked` may hold its `starts_at`."""
    with holding_club(event):
        if reason := why_not_again(event, organiser):
            raise EventError("not_owner", reason, 403)
        Limit.NEW_EVENTS.spend(organiser.pk)
        values = _values_for_another(event, asked)
        made = copy(event, organiser, values, by=organiser)
        with running.changing(made.id, organiser) as made:
            if with_entries:
                copy_entries(event, made)
    return made


def _values_for_another(event: Tournament, asked: Mapping[str, Any]) -> dict[str, Any]:
    values = {"starts_at": suggested_start(event), "season": fixtures.season_after(event), **asked}
    if event.repeat:
        # The next number is the series' to give.
        values["name"] = event.name
    if values["starts_at"] is None:
        values["check_in_minutes"] = 0
    return values


def why_not_again(event: Tournament, organiser: User) -> str | None:
    """Somebody who helps with one of a club's events cannot make the club another."""
    return rhythm.why_not_planner(event, organiser) if event.club else None


def suggested_start(event: Tournament) -> datetime | None:
    """The same weekday and time that is next to come, unless the event's series will fill that."""
    if event.starts_at is None or event.repeat:
        return None
    local = event.starts_at.astimezone(ZoneInfo(event.time_zone))
    days = (day for day in dates.weekly(local.date()) if day > local.date())
    starts = (dates.moment(day, local.time(), event.time_zone) for day in days)
    return next(start for start in starts if start > timezone.now())


def next_name(name: str) -> str:
    """Counts on from “#7”. A bare number may be a year or an age, as in “Under 12”."""
    counted = re.sub(r"(?<=#)[0-9]+\b", lambda n: f"{int(n[0]) + 1:0{len(n[0])}}", name, count=1)
    return counted if len(counted) <= _LONGEST_NAME else name


@contextmanager
def holding_club(event: Tournament) -> Iterator[None]:
    """A transaction in which the event's club, if any, keeps its organisers and its privacy."""
    club = Club.objects.filter(pk=event.club).first()
    with transaction.atomic(), club_access.changing(club) if club else nullcontext():
        event.refresh_from_db()
        yield


def able_organisers(event: Tournament) -> QuerySet[User]:
    return event.organisers.filter(is_active=True, classroom="").order_by("pk")


def heir_of(event: Tournament) -> User | None:
    """Who would own a copy that nobody asked for: its owner, or else another who could make one."""
    able = able_organisers(event)
    if event.club:
        able = able.filter(memberships__club=event.club, memberships__role__in=LEADING_ROLES)
    return able.filter(pk=event.owner_id or 0).first() or able.first()


def copy(
    event: Tournament, owner: User, values: Mapping[str, Any], by: User | None = None
) -> Tournament:
    """Call it inside `holding_club`. Raises `ValidationError` if the settings do not fit."""
    kept = {name: getattr(event, name) for name in _COPIED} | {"name": next_name(event.name)}
    made = Tournament(owner=owner, **kept | dict(values))
    # A series chooses its own dates, and may go on past the two years that a person can choose.
    setup.check(made, changed={"season", "starts_at"} if by else {"season"})
    setup.store_new(made, [owner, *able_organisers(event)], by)
    return made


def copy_entries(earlier: Tournament, event: Tournament) -> None:
    """Enters those who stayed in `earlier`, in their order, unless the locked event has them."""
    present = list(event.entries.all())
    players, names = {each.player for each in present}, {each.key for each in present}
    users = _may_be_entered(earlier, event).in_bulk()
    people: list[User | str] = []
    for entry in entries.active(earlier).select_related("user"):
        if entry.player in players or entry.key in names or player_ids.is_deleted(entry.player):
            continue
        if entry.secret and (entry.user is None or entry.user.is_guest):
            people.append(entry.name)
        elif entry.user_id in users:
            people.append(users[entry.user_id])
    if people:
        entries.add_people(event, people)


def _may_be_entered(earlier: Tournament, event: Tournament) -> QuerySet[User]:
    """They are not asked, so this leaves out whoever has parted from the club or the organiser."""
    users = User.objects.filter(entries__tournament=earlier, is_active=True)
    users = users.exclude(entries__tournament=event).exclude(club_removals__club=event.club)
    if event.classroom or setup.is_of_a_private_club(event):
        return users.filter(memberships__club=event.club)
    if not event.guests:
        users = users.filter(is_guest=False)
    return users.filter(classroom="").exclude(blocks__blocked=event.actor or event.owner_id or 0)
