"""Does the slow part of a change before `running.changing` takes the lock: see `outlook`."""

from contextlib import suppress

from django.utils import timezone

from tournaments import absences, entries, outlook, rounds, timed
from tournaments.formats.by_hand import PairingError
from tournaments.models import Status, Tournament


def work_out(event: Tournament, *, starting: bool) -> Tournament:
    """Takes a copy of the event that is not locked, and returns it with what was foreseen."""
    is_open = event.status == Status.OPEN
    if event.status == Status.CANCELLED or (is_open and not starting):
        return event
    if event.has_rounds:
        _foresee_rounds(event, starting=starting)
        return event
    event.started_at = event.started_at or timezone.now()
    if event.is_over or (event.ends_at and event.ends_at <= timezone.now()):
        event.outlook = outlook.foresee(event)
        event.outlook.final_ranks()
    elif starting and (is_open or not event.paused):
        event.next_pairings = timed.rehearse(event)
    return event


def hand_over(ahead: Tournament, locked: Tournament) -> None:
    locked.outlook = ahead.outlook
    locked.next_pairings = ahead.next_pairings if _is_alike(locked, ahead) else None


def _is_alike(event: Tournament, ahead: Tournament) -> bool:
    """Whether pairings that were rehearsed still suit. Players come and go all the time."""
    return (event.format, event.minutes, event.status) == (
        ahead.format,
        ahead.minutes,
        ahead.status,
    )


def _foresee_rounds(event: Tournament, *, starting: bool) -> None:
    leaving: list[int] = []
    if (last := event.played_rounds.last()) is None:
        unchecked = entries.active(event).filter(checked_in=False)
        leaving = list(unchecked.values_list("id", flat=True)) if event.checking_in else []
        entrants = entries.active(event).count() - len(leaving)
        event.planned_rounds = event.kind.plan_rounds(event, entrants)
    elif last.finished_at is None:
        if last.tables.filter(finished=False).exists():
            return
        leaving = absences.leaving_after(event, last)
        starting = starting and not event.pause_seconds
    event.outlook = ahead = outlook.foresee(event, leaving)
    if ahead.is_complete or event.is_over:
        ahead.final_ranks()
    elif starting:
        # `running.start_round` gives the reason, unless the organiser's own tables get round it.
        with suppress(PairingError):
            ahead.draw((), rounds.byes_due(event, ahead.state))
