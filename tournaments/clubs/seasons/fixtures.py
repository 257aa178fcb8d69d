"""Which events are in a season. `tournaments.setup` asks here when an event's season changes."""

from datetime import date
from typing import Final
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from tournaments.clubs import access
from tournaments.clubs.models import Season
from tournaments.models import Status, Tournament

EVENTS_IN_A_SEASON: Final = 120

# The same whether or not the season exists, since a class's is secret.
NO_SUCH_SEASON: Final = gettext_lazy("This event’s club has no such season.")
IS_CLOSED: Final = gettext_lazy("This season is closed. Reopen it first.")


def in_order(events: QuerySet[Tournament]) -> QuerySet[Tournament]:
    return events.order_by(Coalesce("started_at", "starts_at", "created_at"), "created_at", "id")


def day_of(event: Tournament) -> date:
    """Where it is held."""
    moment = event.started_at or event.starts_at or event.created_at
    return moment.astimezone(ZoneInfo(event.time_zone)).date()


def listed_for(season: Season, viewer: User | None) -> set[str]:
    """The ids of those of its events that the viewer may be led to."""
    listed = Tournament.objects.listed_for(viewer).filter(season=season)
    return set(listed.values_list("id", flat=True))


def in_no_season(club_id: str) -> list[Tournament]:
    """The latest events that could be put in one."""
    events = Tournament.objects.filter(club=club_id, season=None).exclude(status=Status.CANCELLED)
    return list(in_order(events).reverse()[:EVENTS_IN_A_SEASON])


def choices_for(club_id: str, present: Season | None = None) -> QuerySet[Season]:
    """The club's open seasons, and the one that an event is in already."""
    return Season.objects.filter(Q(closed_at=None) | Q(pk=present and present.pk), club=club_id)


def season_after(event: Tournament) -> Season | None:
    """For a new event that follows this one: its season, or the current one if that is closed."""
    season = event.season
    if season and season.closed_at:
        season = Season.objects.filter(club=event.club).current()
    return season if season and not _is_full(season) else None


def why_not_in(season: Season | None, event: Tournament) -> str | None:
    if season is None:
        return None
    if season.club_id != event.club:
        return str(NO_SUCH_SEASON)
    if season.closed_at:
        return str(IS_CLOSED)
    if _is_full(season):
        return _("A season’s limit of events is %(most)s.") % {"most": EVENTS_IN_A_SEASON}
    return None


def check_leaving(event: Tournament) -> None:
    """Raises `ValidationError` unless the event's actor may change the season that it is in."""
    if event.club and event.actor and not access.leads(event.club, event.actor):
        raise ValidationError({"season": _("Only this club’s organisers can do that.")})
    if event.season and event.season.closed_at:
        raise ValidationError({"season": IS_CLOSED})


def _is_full(season: Season) -> bool:
    return season.events.count() >= EVENTS_IN_A_SEASON
