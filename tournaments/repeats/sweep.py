"""What Celery does for every series. It may run twice at once, or not for weeks."""

import logging
from contextlib import suppress
from datetime import timedelta
from typing import Final

from django.db.models import Exists, OuterRef
from django.http import Http404
from django.utils import timezone

from tournaments import running
from tournaments.clubs.models import Club
from tournaments.log.codes import Logged
from tournaments.models import Seat, Status, Tournament
from tournaments.repeats import planning
from tournaments.repeats.models import Series, Stopped

logger = logging.getLogger(__name__)

UNPLAYED_TO_STOP: Final = 4
# An event that missed its start waits this long for an organiser: nearly until the next week's.
LONGEST_WAIT: Final = timedelta(days=6)


def keep_up() -> None:
    _cancel_never_started()
    own = Tournament.objects.filter(series=OuterRef("pk"))
    coming = own.filter(status=Status.OPEN, starts_at__gt=timezone.now())
    archived = own.filter(club__in=Club.objects.exclude(archived_at=None).values("id"))
    for series in Series.objects.repeating().filter(~Exists(coming), ~Exists(archived)):
        try:
            _go_on(series)
        except Exception:
            # One series' fault must not stop the others.
            logger.exception("Series %s failed to go on", series.pk)


def _cancel_never_started() -> None:
    late = Tournament.objects.filter(
        status=Status.OPEN, series__isnull=False, starts_at__lt=timezone.now() - LONGEST_WAIT
    )
    for event_id in late.values_list("id", flat=True):
        with suppress(Http404), running.changing(event_id) as event:
            if late.filter(pk=event_id).exists():
                running.cancel(event, Logged.CANCELLED_NEVER_STARTED)


def _go_on(series: Series) -> None:
    now = timezone.now()
    due = series.events.filter(series_day__gte=series.first_day, starts_at__lte=now)
    # An organiser who calls a date off has not forgotten the series.
    last = list(
        due.exclude(actions__code=Logged.CANCELLED).order_by("-series_day")[:UNPLAYED_TO_STOP]
    )
    results = Seat.objects.filter(round__tournament__in=last, table__bye=None, rank__isnull=False)
    if len(last) < UNPLAYED_TO_STOP or results.exists():
        planning.make_next(series)
    elif last[0].is_over or (last[0].starts_at or now) < now - LONGEST_WAIT:
        # Until then, the last of them may yet be played.
        Series.objects.filter(pk=series.pk).stop(Stopped.UNPLAYED)
