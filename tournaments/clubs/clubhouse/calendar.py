"""A club's calendar feed. A calendar app cannot log in, so each member has a secret address."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any, Final
from uuid import NAMESPACE_URL, uuid5

from django.core import signing
from django.db.models import Count, F
from django.db.models.functions import Coalesce
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from tournaments import calendars
from tournaments.clubs.models import Club, Member
from tournaments.models import Tournament
from tournaments.repeats import planning
from tournaments.repeats.models import Series

KEPT_FOR: Final = timedelta(days=90)
MOST_EVENTS: Final = 500


def path_for(club: Club, member: Member | None) -> str:
    if member is None:
        return reverse("club_feed", args=[club.id])
    return reverse("member_feed", args=[_signer().sign(f"{member.pk}-{member.calendar_version}")])


def replace_address(member: Member) -> None:
    Member.objects.filter(pk=member.pk).update(calendar_version=F("calendar_version") + 1)
    member.refresh_from_db(fields=["calendar_version"])


def member_with(secret: str) -> Member:
    """Their address ends when they replace it, leave, are removed or are banned."""
    try:
        member_id, version = _signer().unsign(secret).split("-")
    except signing.BadSignature:
        raise Http404 from None
    members = Member.objects.filter(user__is_active=True).select_related("club", "user")
    return get_object_or_404(members, pk=member_id, calendar_version=version)


def feed(club: Club, viewer: User | None, address: str) -> bytes:
    """The events that are listed for the viewer, and the later dates of those that repeat."""
    listed = Tournament.objects.listed_for(viewer).filter(club=club.id)
    timed = listed.annotate(start=Coalesce("started_at", "starts_at"), entrants=Count("entries"))
    recent = timed.filter(start__gte=timezone.now() - KEPT_FOR).order_by("-start", "-id")
    appointments = [
        calendars.appointment(event, address + event.get_absolute_url(), event.entrants)  # type: ignore[attr-defined]
        # An event of a series keeps the UID under which its date was announced.
        | {"uid": event.calendar_uid or uuid5(NAMESPACE_URL, event.id)}
        for event in reversed(recent[:MOST_EVENTS])
    ]
    dates = planning.dates_by_newest(
        Series.objects.repeating().filter(pk__in=listed.values("series"))
    )
    for newest in listed.filter(pk__in=[each.pk for each in dates]).select_related("series"):
        appointments += _not_yet_made(newest, dates[newest], address + club.get_absolute_url())
    return calendars.calendar_of(appointments, club.name)


def _not_yet_made(
    newest: Tournament, dates: Iterable[planning.ComingDate], link: str
) -> Iterator[dict[str, Any]]:
    for coming in dates:
        if coming.event is None and (series := newest.series):
            yield calendars.appointment(newest, link, entrants=0) | {
                "uid": series.calendar_uid(coming.day),
                "summary": coming.name,
                "dtstart": coming.starts_at,
                "sequence": series.version,
                "status": "CANCELLED" if coming.skipped else "CONFIRMED",
            }


def _signer() -> signing.Signer:
    return signing.Signer(salt="club calendar", sep=".")
