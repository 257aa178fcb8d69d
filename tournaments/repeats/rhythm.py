"""Starting, changing and stopping a series. `tournaments.setup` calls here with a locked event."""

from datetime import datetime
from typing import Final
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments.clubs.access import leads
from tournaments.errors import EventError
from tournaments.log.codes import Logged
from tournaments.models import Tournament
from tournaments.repeats.models import Series

SERIES_OF_A_PERSON: Final = 30


def why_not_planner(event: Tournament, user: User) -> str | None:
    """Why this organiser of the event has no say over the events that follow it, if that is so."""
    if event.club:
        return None if leads(event.club, user) else _("Only this club’s organisers can do that.")
    newest = event.series and event.series.newest
    if newest and not newest.is_organised_by(user):
        return _("Only the organisers of the newest event in this series can do that.")
    return None


def require_planner(event: Tournament, organiser: User) -> None:
    if reason := why_not_planner(event, organiser):
        raise EventError("not_owner", reason, 403)


def set_repeat(event: Tournament, repeat: str) -> None:
    """An empty `repeat` stops the series. The events that it has made stay."""
    series = _locked_series(event)
    if (before := series.repeat if series else "") == repeat:
        return
    if event.actor and (reason := why_not_planner(event, event.actor)):
        raise ValidationError({"repeat": reason})
    if repeat and not before:
        _check_one_more(event.owner or event.actor)
    newest = series.newest if series else None
    series = series or Series()
    series.repeat, series.stopped = repeat, ""
    if repeat:
        _count_from(newest if newest and newest != event else event, series)
    series.save()
    event.series = series
    event.log(Logged.SETTING_CHANGED, before or "None", repeat or "None", setting="repeat")


def follow_move(event: Tournament) -> None:
    """After a change of its start or zone. Later dates follow if no later event has been made."""
    series = _locked_series(event)
    if series is None or not series.repeat:
        return
    _require_start(event)
    if series.newest == event and not (event.actor and why_not_planner(event, event.actor)):
        _count_from(event, series)
        series.save()


def skip_day_of(event: Tournament) -> None:
    """Before the event is deleted, or it would be made again."""
    if (series := _locked_series(event)) is None or event.series_day is None:
        return
    if series.events.exclude(pk=event.pk).exists():
        series.set_skipped(event.series_day, skipped=True)
    else:
        series.delete()


def _locked_series(event: Tournament) -> Series | None:
    return Series.objects.locked().filter(pk=event.series_id).first() if event.series_id else None


def _count_from(event: Tournament, series: Series) -> None:
    start = _require_start(event).astimezone(ZoneInfo(event.time_zone))
    others = Tournament.objects.filter(series=series.pk).exclude(pk=event.pk)
    if others.filter(series_day=start.date()).exists():
        raise ValidationError({"starts_at": _("Another event of this series is on that day.")})
    series.first_day = event.series_day = start.date()
    series.time, series.time_zone = start.time(), event.time_zone
    series.version += 1
    Tournament.objects.filter(pk=event.pk).update(series_day=event.series_day)


def _require_start(event: Tournament) -> datetime:
    if event.starts_at is None:
        raise ValidationError({"repeat": _("An event that repeats needs a start time.")})
    return event.starts_at


def _check_one_more(owner: User | None) -> None:
    own = Series.objects.repeating().filter(events__owner=owner).distinct()
    if owner and own.count() >= SERIES_OF_A_PERSON:
        detail = _("One person’s limit of events that repeat is %(most)s. Stop another first.")
        raise ValidationError({"repeat": detail % {"most": SERIES_OF_A_PERSON}})
