"""The course of an event. After any change, `settle` works out what follows from it."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from operator import attrgetter
from typing import Final

from django.db import transaction
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from config.common import turns
from config.common.commits import after_commit
from games.play import sql
from tournaments import (
    absences,
    consumers,
    entries,
    look_ahead,
    online,
    outlook,
    rounds,
    schedule,
    seating,
    timed,
)
from tournaments.clubs.models import Club
from tournaments.errors import EventError
from tournaments.formats.by_hand import PairingError
from tournaments.log.codes import Logged
from tournaments.models import Round, Status, Table, Tournament

logger = logging.getLogger(__name__)

# `bulk_update` would keep a large event locked for a hundred times as long.
_SET_RANK: Final = "UPDATE tournaments_entry SET rank = %s WHERE id = %s"


@contextmanager
def changing(
    event_id: str, actor: User | None = None, *, starting: bool = False
) -> Iterator[Tournament]:
    """The event, locked, for one change that happens whole or not at all.

    With `starting`, the change may start a round, which is then paired before the lock is taken.
    """
    if starting:
        turns.mark_awaited()
    ahead = look_ahead.work_out(get_object_or_404(Tournament, pk=event_id), starting=starting)
    with transaction.atomic():
        event = get_object_or_404(Tournament.objects.select_for_update(no_key=True), pk=event_id)
        look_ahead.hand_over(ahead, event)
        if actor:
            require_unarchived(event)
        schedule.catch_up(event)
        settle(event)
        event.actor = actor
        yield event
        event.actor = None
        settle(event)
        if event.status == Status.FINISHED:
            _store_ranks(event)
        schedule.set_due(event)
        event.version += 1
        event.save()
        event.outlook = event.next_pairings = None
        after_commit(consumers.announce, event)
        after_commit(online.unseal_finished_rounds, event.id)


def require_unarchived(event: Tournament) -> None:
    if event.classroom and Club.objects.filter(pk=event.club, archived_at__isnull=False).exists():
        raise EventError("archived", _("This class is archived. Reopen it to change anything."))


def plan_rounds(event: Tournament, entrants: int) -> int:
    return event.kind.plan_rounds(event, entrants)


def start_round(
    event: Tournament,
    fixed: Sequence[Sequence[int]] = (),
    byes: Mapping[int, float] | None = None,
    unpaired: Sequence[int] = (),
) -> Round:
    """Pairs and starts the next round, or starts a timed event.

    `fixed` has tables that were paired by hand. `byes` has points by entry, and is remembered if
    the round is taken back. `unpaired` get a bye worth a win, which is not remembered.
    """
    if event.is_over:
        raise EventError("event_over", _("This event is over."))
    event.paused = False
    if event.status == Status.OPEN:
        _begin(event)
        if not event.has_rounds:
            return timed.begin(event)
    if not event.has_rounds:
        raise EventError("no_rounds", _("This event is running, and has no rounds to start."))
    if event.played_rounds.filter(finished_at=None).exists():
        raise EventError("results_missing", _("The round that is on still lacks a result."))
    ahead = outlook.of(event)
    due = rounds.byes_due(event, ahead.state, fixed)
    try:
        draw = ahead.draw(fixed, {**due, **dict.fromkeys(unpaired, 1), **(byes or {})})
    except PairingError as error:
        raise EventError("invalid", _(error.message) % error.params, 400) from None
    knockout = ahead.state.is_in_knockout
    played = rounds.add_round(event, draw.tables, knockout=knockout, rematches=draw.rematches)
    rounds.use_byes(event, played.number, byes or {})
    if not knockout:
        event.planned_rounds = draw.planned_rounds
    what = Logged.ROUND_STARTED_BY_HAND if fixed else Logged.ROUND_STARTED
    seated = sorted(rounds.as_seated(event, played, draw.tables), key=attrgetter("number"))
    event.log(what, after=[table.entries for table in seated], round=played.number)
    return played


def open_check_in(event: Tournament) -> None:
    if event.status != Status.OPEN:
        raise EventError("already_started", _("Check-in is for before the start."))
    event.log(Logged.CHECK_IN_OPENED, event.checking_in, after=True)
    event.checking_in = True


def pause(event: Tournament, *, paused: bool = True) -> None:
    """Stops anything new from starting by itself. Games that have begun continue."""
    _require_not_over(event)
    event.log(Logged.PAUSED if paused else Logged.RESUMED, event.paused, paused)
    event.paused = paused


def restart_clock(event: Tournament) -> None:
    """Gives a round at real tables its full time again, once people have found their seats."""
    if event.is_online or not event.played_rounds.filter(finished_at=None).update(
        started_at=timezone.now()
    ):
        raise EventError("no_clock", _("No round at real tables is on."))
    event.log(Logged.CLOCK_RESTARTED)


def finish_now(event: Tournament) -> None:
    if event.status != Status.RUNNING:
        raise EventError("not_running", _("This event is not running."))
    event.stopped_early = True
    _end(event, Status.FINISHED, Logged.ENDED_EARLY)


def cancel(event: Tournament, why: str = Logged.CANCELLED) -> None:
    _require_not_over(event)
    _end(event, Status.CANCELLED, why)


# What an organiser may do to a whole event, by its name in addresses.
ACTIONS: Final[dict[str, Callable[[Tournament], None]]] = {
    "check-in": open_check_in,
    "pause": pause,
    "resume": partial(pause, paused=False),
    "restart-clock": restart_clock,
    "finish": finish_now,
    "cancel": cancel,
}


def advance_due_events() -> None:
    fresh = Table.objects.filter(fresh=True).values("round__tournament")
    now = timezone.now()
    left_since = now - seating.TAKEN_OVER_AFTER
    clock_set_back = Q(status=Status.RUNNING, changed_at__gt=now)
    due = Tournament.objects.filter(Q(due_at__lte=now) | Q(id__in=fresh) | clock_set_back)
    for event_id in due.values_list("id", flat=True):
        try:
            with changing(event_id, starting=True) as event:
                _act_if_due(event)
            if seating.without_games(event).filter(round__started_at__lte=left_since).exists():
                seating.open_games(event_id)
        except Exception:
            # One event's fault must neither stop the others nor be repeated every second.
            logger.exception("Tournament %s failed to advance", event_id)
            later = timezone.now() + timedelta(seconds=15)
            Tournament.objects.filter(id=event_id).update(due_at=later, changed_at=now)
            Table.objects.filter(round__tournament=event_id, fresh=True).update(fresh=False)
    online.unseal_finished_rounds()


def settle(event: Tournament) -> None:
    """Draws the consequences of the results so far: play-offs, a round's end, the event's end."""
    tables = Table.objects.filter(round__tournament=event)
    # Cleared before looking, so that a game which ends meanwhile is looked at again.
    tables.filter(fresh=True).update(fresh=False)
    if event.status in (Status.OPEN, Status.CANCELLED) or event.stopped_early:
        return
    if not event.has_rounds:
        if event.status == Status.RUNNING and timed.settle(event):
            _end(event, Status.FINISHED, Logged.TIME_UP, call_off=False)
        return
    undecided = tables.filter(scored=True, finished=False, playoff=None)
    for table in undecided if event.is_online and not event.paused else ():
        tied = [seat.entry for seat in table.seats.filter(in_playoff=True)]
        tables.filter(pk=table.pk).update(playoff=online.Dealer(event).open_playoff(tied))
    last = event.played_rounds.latest("number")
    is_done = not last.tables.filter(finished=False).exists()
    if is_done != (last.finished_at is not None):
        last.finished_at = timezone.now() if is_done else None
        last.save(update_fields=["finished_at"])
        if is_done:
            absences.withdraw_after(event, last)
    # A correction, a return or one more round can set a finished event going again.
    is_complete = is_done and outlook.of(event).is_complete
    event.status = Status.FINISHED if is_complete else Status.RUNNING
    event.paused = event.paused and not is_complete


def _act_if_due(event: Tournament) -> None:
    now = timezone.now()
    if event.status == Status.RUNNING and not event.has_rounds:
        timed.act(event)
    elif (due := schedule.next_due(event)) is None or due > now:
        return
    elif event.status == Status.RUNNING:
        start_round(event)
    elif event.starts_at and now < event.starts_at:
        open_check_in(event)
    elif event.series_id and not event.is_online and not _has_enough(event):
        # It begins empty each week, and its players are entered as they come through the door.
        event.log(Logged.PAUSED_FOR_PLAYERS)
        event.paused = True
    else:
        entries.close_check_in(event)
        if _has_enough(event):
            start_round(event)
        else:
            cancel(event, Logged.CANCELLED_WITH_TOO_FEW)


def _begin(event: Tournament) -> None:
    entries.close_check_in(event)
    if not _has_enough(event):
        raise EventError("too_few", _("It takes two entries, checked in if check-in is open."))
    event.status, event.started_at = Status.RUNNING, timezone.now()
    event.planned_rounds = plan_rounds(event, entries.active(event).count())


def _has_enough(event: Tournament) -> bool:
    """Whether it can start. A timed event can start empty, since people may join it later."""
    return not event.has_rounds or entries.active(event).count() >= 2


def _end(event: Tournament, status: Status, why: str, *, call_off: bool = True) -> None:
    event.log(why, event.status, status)
    event.status, event.paused, event.checking_in = status, False, False
    if call_off:
        games = Table.objects.filter(round__tournament=event, finished=False)
        online.call_off([each for pair in games.values_list("game", "playoff") for each in pair])
    event.played_rounds.filter(finished_at=None).update(finished_at=timezone.now())


def _require_not_over(event: Tournament) -> None:
    if event.is_over:
        raise EventError("event_over", _("This event is over."))


def _store_ranks(event: Tournament) -> None:
    """Stores each entry's final rank, so that a profile need not work out every standing."""
    ranks, stored = outlook.of(event).final_ranks(), event.entries.values_list("id", "rank")
    changed = [(ranks.get(entry), entry) for entry, rank in stored if rank != ranks.get(entry)]
    sql.run(sql.Statement(_SET_RANK, changed))
