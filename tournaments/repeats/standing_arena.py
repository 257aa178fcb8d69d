"""The site's own arena, at the times of `TERCET_ARENA`. It has no organiser to look after it."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Final

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q
from django.http import Http404
from django.utils import timezone, translation

from tournaments import running, setup
from tournaments.formats.registry import STANDING_FORMAT
from tournaments.models import Status, Table, Tournament
from tournaments.repeats import dates

RULESET: Final = "classic"
# Somebody who waited alone should see that it ended, and not that there is no such page.
KEPT_WITHOUT_GAMES: Final = timedelta(hours=1)


def keep_up() -> None:
    """The next arena is made only when the last is over, so there is never more than one."""
    arenas = Tournament.objects.filter(standing=True)
    # Another worker may delete an arena at the same moment.
    with suppress(Http404):
        for arena in arenas.filter(status=Status.OPEN):
            if not _is_as_set(arena):
                _call_off(arena)
            elif arena.minutes != settings.ARENA_MINUTES:
                with running.changing(arena.id) as locked:
                    locked.minutes = settings.ARENA_MINUTES
        for arena in _unplayed():
            setup.erase(arena)
    start = _first_start_from(timezone.now())
    if start and not (arenas.not_over() | arenas.filter(starts_at=start)).exists():
        _make(start)


def _first_start_from(since: datetime) -> datetime | None:
    if settings.ARENA is None:
        return None
    weekdays, at = settings.ARENA
    days = (day for day in dates.daily(timezone.localdate(since)) if day.weekday() in weekdays)
    starts = (dates.moment(day, at, settings.TIME_ZONE) for day in days)
    return next(start for start in starts if start >= since)


def _is_as_set(arena: Tournament) -> bool:
    """Not if the host has changed the settings, or if it paused because the server was away."""
    start = _first_start_from(min(timezone.now(), arena.starts_at or timezone.now()))
    return not arena.paused and arena.starts_at == start


def _call_off(arena: Tournament) -> None:
    with running.changing(arena.id) as locked:
        if locked.status == Status.OPEN:
            running.cancel(locked)


def _unplayed() -> list[Tournament]:
    over = Tournament.objects.filter(standing=True, status__in=[Status.FINISHED, Status.CANCELLED])
    games = Table.objects.filter(round__tournament=OuterRef("pk"))
    nobody_looks = Q(entries=None) | Q(changed_at__lt=timezone.now() - KEPT_WITHOUT_GAMES)
    return list(over.filter(nobody_looks, ~Exists(games)).distinct())


def _make(start: datetime) -> None:
    with translation.override(settings.LANGUAGE_CODE):
        # Translators: The name of the arena that the site itself holds, for anybody to enter.
        name = translation.gettext("Open arena")
    arena = Tournament(
        standing=True,
        name=name,
        format=STANDING_FORMAT,
        ruleset=RULESET,
        minutes=settings.ARENA_MINUTES,
        starts_at=start,
        time_zone=settings.TIME_ZONE,
    )
    setup.check(arena, changed={"ruleset"})
    # The database refuses a second arena for one start, if another worker was quicker.
    with suppress(IntegrityError), transaction.atomic():
        setup.store_new(arena, [], by=None)
