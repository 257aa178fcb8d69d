"""The coming dates of a series: making their events, and skipping them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments import running
from tournaments.clubs.models import Season
from tournaments.clubs.seasons import fixtures
from tournaments.errors import EventError
from tournaments.log.codes import Logged
from tournaments.models import Status, Tournament
from tournaments.repeats import copying, rhythm
from tournaments.repeats.models import Series, Stopped


@dataclass(frozen=True)
class ComingDate:
    day: date
    starts_at: datetime
    name: str
    event: Tournament | None
    skipped: bool

    @property
    def has_begun(self) -> bool:
        """An organiser may start an event before its time."""
        return bool(self.event and self.event.started_at)


def coming_dates(series: Series | None) -> list[ComingDate]:
    return next(iter(dates_by_newest([series]).values()), []) if series else []


def dates_by_newest(many: Iterable[Series]) -> dict[Tournament, list[ComingDate]]:
    """The coming dates of each series, under its newest event, in one query."""
    later = Tournament.objects.filter(
        series=OuterRef("series"), series_day__gt=OuterRef("series_day")
    )
    # West of Greenwich it may still be yesterday.
    may_be_coming = Q(series_day__gte=timezone.now().date() - timedelta(days=1))
    wanted = Tournament.objects.filter(may_be_coming | ~Exists(later), series__in=many)
    events: dict[Series | None, list[Tournament]] = defaultdict(list)
    for event in wanted.select_related("series").order_by("series_day"):
        events[event.series].append(event)
    return {own[-1]: _dates_of(series, own) for series, own in events.items() if series}


def _dates_of(series: Series, events: Sequence[Tournament]) -> list[ComingDate]:
    made, name, coming = {each.series_day: each for each in events}, events[-1].name, []
    for day in series.coming_days():
        if event := made.get(day):
            start, skipped = event.starts_at, event.status == Status.CANCELLED
            coming.append(
                ComingDate(day, start or series.start_on(day), event.name, event, skipped)
            )
        else:
            skipped = str(day) in series.skipped
            name = name if skipped else copying.next_name(name)
            coming.append(ComingDate(day, series.start_on(day), name, None, skipped))
    return coming


def make_next(series: Series) -> None:
    """Makes the event for the next date that is on, unless it is there. Past dates get none."""
    if (newest := series.newest) is None:
        return
    with copying.holding_club(newest):
        series = Series.objects.locked().get(pk=series.pk)
        ahead = (each for each in coming_dates(series) if not (each.skipped or each.has_begun))
        if (coming := next(ahead, None)) is None or coming.event:
            return
        # Read again, now that no other worker can be adding to the series.
        if stopped := _make(series, series.newest or newest, coming):
            Series.objects.filter(pk=series.pk).stop(stopped)


def set_skipped(event: Tournament, organiser: User, day: date, *, skipped: bool) -> None:
    """Skips a date of the event's series, or brings it back, with its event if that was made."""
    rhythm.require_planner(event, organiser)
    running.require_unarchived(event)
    with transaction.atomic():
        series = Series.objects.locked().filter(events=event).first()
        if series is None or day not in series.coming_days():
            detail = _("That is not one of this event’s coming dates.")
            raise EventError("no_such_date", detail, 404)
        made = series.events.filter(series_day=day).first()
        series.set_skipped(day, skipped=skipped and made is None)
    if made:
        with running.changing(made.id, organiser) as locked:
            _set_cancelled(locked, cancelled=skipped)
    make_next(series)


def event_before(event: Tournament) -> Tournament | None:
    """The latest earlier event of its series that was held."""
    if event.series is None:
        return None
    earlier = event.series.events.filter(series_day__lt=event.series_day).exclude(started_at=None)
    return earlier.order_by("series_day").last()


def enter_last_players(event: Tournament, organiser: User) -> None:
    """For a locked event."""
    earlier = event_before(event)
    if earlier is None or not earlier.is_organised_by(organiser):
        raise EventError("no_earlier_event", _("You have run no earlier event of this series."))
    copying.copy_entries(earlier, event)


def _make(series: Series, newest: Tournament, coming: ComingDate) -> Stopped | None:
    if (owner := copying.heir_of(newest)) is None:
        return Stopped.NO_ORGANISER
    values = {
        "starts_at": coming.starts_at,
        "time_zone": series.time_zone,
        "season": _season_after(series, newest),
        "series": series,
        "series_day": coming.day,
        # To a calendar, it is a later version of the date that was announced.
        "calendar_uid": series.calendar_uid(coming.day),
        "version": series.version + 1,
    }
    try:
        made = copying.copy(newest, owner, values)
    except ValidationError:
        return Stopped.MISFIT
    if made.classroom:
        # Pupils find only the events in which they are entered.
        with running.changing(made.id) as event:
            copying.copy_entries(newest, event)
    return None


def _season_after(series: Series, newest: Tournament) -> Season | None:
    """Closing a season takes the coming event out of it, but the series joins the next season."""
    last_in_one = series.events.exclude(season=None).order_by("series_day").last()
    if last_in_one and last_in_one.season and last_in_one.season.closed_at:
        return fixtures.season_after(last_in_one)
    return fixtures.season_after(newest)


def _set_cancelled(event: Tournament, *, cancelled: bool) -> None:
    if event.started_at or (event.starts_at and event.starts_at <= timezone.now()):
        raise EventError("already_started", _("It is too late to change this."))
    if cancelled and event.status == Status.OPEN:
        running.cancel(event)
    elif not cancelled and event.status == Status.CANCELLED:
        event.log(Logged.BROUGHT_BACK)
        event.status = Status.OPEN
        if event.season and event.season.closed_at:
            event.season = None
