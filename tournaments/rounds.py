"""Stores a round's tables and byes, and takes a round back. Lock the event for any change."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from config.common.commits import after_commit
from games.play.sealing import unseal
from tournaments import entries, online, seating
from tournaments.errors import EventError, raise_if_refused
from tournaments.formats import tables
from tournaments.formats.base import NO_DEALS
from tournaments.formats.event import Event
from tournaments.loading import load
from tournaments.log.codes import Logged
from tournaments.models import Entry, Round, Status, Table, Tournament


def add_round(
    event: Tournament, paired: Sequence[tables.Table], *, knockout: bool = False, rematches: int = 0
) -> Round:
    played = event.played_rounds.create(
        number=event.played_rounds.count() + 1,
        knockout=knockout,
        rematches=rematches,
        deck=online.Dealer(event).new_deck() if event.is_online else "",
        sealed=event.is_online,
        started_at=timezone.now(),
    )
    seating.seat(event, played, as_seated(event, played, paired))
    return played


def as_seated(
    event: Tournament, played: Round, paired: Sequence[tables.Table]
) -> Sequence[tables.Table]:
    """Where players take turns, the first seat starts, which should not always be the leader's."""
    if event.is_online and event.rules.takes_turns and played.number % 2 == 0:
        return [table._replace(seats=table.seats[::-1]) for table in paired]
    return paired


def play_next_deal(event: Tournament, entry: Entry) -> str:
    """Starts the entry's next deal to play alone, or resumes one. Returns the game's id."""
    raise_if_refused(event.kind.why_no_deal() if event.status == Status.RUNNING else NO_DEALS)
    entries.require_unseen(event, entry.user)
    own = Table.objects.filter(seats__entry=entry, finished=False, game__isnull=False)
    if (table := own.first()) is None:
        played = event.played_rounds.exclude(seats__entry=entry).first()
        if (
            event.paused
            or not entry.is_active
            or timezone.now() >= (event.ends_at or timezone.now())
        ):
            raise EventError("closed", _("You cannot start a deal just now."))
        if played is None:
            raise EventError("no_more_deals", _("You have played every deal."))
        paired = tables.Table.of(played.tables.count() + 1, [entry.pk])
        seating.seat(event, played, [paired])
        table = played.tables.get(number=paired.number)
    return str(table.game_id)


def take_back(event: Tournament, number: int) -> None:
    """Deletes the round that is on, and pauses the event so that it is not paired again at once."""
    last = event.played_rounds.last()
    if last is None or last.number != number or not event.has_rounds or event.is_over:
        raise EventError("not_the_last", _("Only the round that is on can be taken back."))
    # A bye or a withdrawn player's forfeit is no result that anybody would lose.
    if any(table.finished_at for table in last.tables.select_for_update().order_by("id")):
        raise EventError("has_results", _("This round has results. Correct them instead."))
    if not event.kind.why_no_bye():
        _swap_byes(event, put_away=number + 1, take_out=number)
        # A round that an earlier release paired has no note of its granted byes.
        for seat in last.seats.filter(table__bye__lt=1):
            Entry.objects.filter(pk=seat.entry_id).update(asked_bye=seat.table.bye)
    games = [each for each in last.tables.values_list("game", flat=True) if each]
    online.call_off(games)
    after_commit(unseal, *games)
    event.log(Logged.ROUND_TAKEN_BACK, before=last.pairings, round=number)
    last.delete()
    event.entries.filter(back_after=number).update(back_after=F("back_after") - 1)
    event.paused = event.automatic or event.starts_at is not None
    event.planned_rounds = load(event).round_count
    if number == 1:
        event.status, event.started_at, event.planned_rounds = Status.OPEN, None, 0


def byes_due(
    event: Tournament, state: Event, fixed: Sequence[Sequence[int]] = ()
) -> dict[int, float]:
    """The points of the byes that were granted for the next round, by entry."""
    if state.is_in_knockout:
        return {}
    seated = {entry for table in fixed for entry in table}
    asked: Any = event.entries.filter(asked_bye__isnull=False).values_list("id", "asked_bye")
    return {
        entry: points for entry, points in asked if entry in state.active and entry not in seated
    }


def use_byes(event: Tournament, number: int, more: Mapping[int, float]) -> None:
    """Round `number` has begun. Its granted byes, and `more`, are kept in case it is taken back."""
    _swap_byes(event, put_away=number, take_out=number + 1)
    event.granted_byes[str(number)] |= {str(entry): points for entry, points in more.items()}


def _swap_byes(event: Tournament, *, put_away: int, take_out: int) -> None:
    """Moves `Entry.asked_bye` into `granted_byes` for one round, and fills it from another."""
    asked = event.entries.filter(asked_bye__isnull=False)
    event.granted_byes[str(put_away)] = {str(entry.pk): entry.asked_bye for entry in asked}
    asked.update(asked_bye=None)
    for entry, points in event.granted_byes.pop(str(take_out), {}).items():
        event.entries.filter(pk=entry).update(asked_bye=points)
