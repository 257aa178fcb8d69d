"""The formats that run for a fixed time: the arena and the time trial."""

from datetime import datetime, timedelta
from typing import Final

from django.db.models import Max
from django.utils import timezone

from tournaments import entries, rounds
from tournaments.formats import arena, tables
from tournaments.formats.event import Format
from tournaments.loading import load
from tournaments.models import Entry, Round, Seat, Table, Tournament

PAIR_EVERY: Final = timedelta(seconds=2)
# Time to see the result and to pause, before the next game.
BREATHER_SECONDS: Final = 4
LAST_PAIRING_BEFORE_THE_END: Final = timedelta(seconds=10)


def begin(event: Tournament) -> Round:
    event.log("Started the event")
    if event.format == Format.TIME_TRIAL:
        for _ in range(event.deals):
            rounds.add_round(event, [])
    act(event)
    return event.played_rounds.first() or rounds.add_round(event, [])


def act(event: Tournament) -> None:
    """Pair whoever is free in an arena."""
    now = timezone.now()
    if (
        event.format != Format.ARENA
        or event.paused
        or now > _end(event) - LAST_PAIRING_BEFORE_THE_END
    ):
        return
    willing = entries.active(event).filter(paused=False)
    busy = Seat.objects.filter(round__tournament=event, table__finished=False).values("entry")
    free = willing.exclude(pk__in=busy).annotate(since=Max("seats__table__finished_at"))
    waited = {
        entry: (now - since).total_seconds() if since else arena.REMATCH_AFTER_SECONDS
        for entry, since in free.values_list("id", "since")
    }
    if len(ready := {entry: s for entry, s in waited.items() if s >= BREATHER_SECONDS}) < 2:
        return
    state, wanted = load(event), set(willing.values_list("id", flat=True))
    standing = [row.entry for row in state.standings() if row.entry in wanted]
    if pairs := arena.pair(standing, ready, state.rounds):
        rounds.add_round(event, [tables.Table.of(n, pair) for n, pair in enumerate(pairs, 1)])


def settle(event: Tournament) -> bool:
    """Returns whether the event is over."""
    now, unfinished = timezone.now(), Table.objects.filter(round__tournament=event, finished=False)
    if event.format == Format.TIME_TRIAL:
        # Its games end with its window, and the last results are on their way.
        return now >= _end(event) and not unfinished.filter(game__deadline__isnull=False).exists()
    on = event.played_rounds.filter(finished_at=None)
    absent = Seat.objects.filter(round__in=on, table__finished=True, rank=None)
    for seat in absent.select_related("entry", "round"):
        # Once for each absence, or nobody could come back before the round has ended.
        if seat.entry.back_after < seat.round.number:
            Entry.objects.filter(pk=seat.entry_id).update(paused=True, back_after=seat.round.number)
    on.exclude(pk__in=unfinished.values("round")).update(finished_at=now)
    # After an outage, a game may have run out of time before the end and not be recorded yet.
    return now >= _end(event) and not unfinished.filter(game__deadline__lte=_end(event)).exists()


def next_due(event: Tournament) -> datetime:
    soon = timezone.now() + PAIR_EVERY
    if event.format == Format.ARENA and not event.paused:
        return min(soon, _end(event))
    return _end(event) if _end(event) > timezone.now() else soon


def _end(event: Tournament) -> datetime:
    return event.ends_at or timezone.now()
