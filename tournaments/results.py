"""Results: from games as they end, and from organisers."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.rules import lag
from games.rules.solo import solo_result
from games.rules.state import Player
from games.rules.step import Snapshot
from games.rules.times import to_datetime
from tournaments import entries, online
from tournaments.errors import EventError
from tournaments.formats import knockout
from tournaments.formats.tables import ranks_by
from tournaments.log.codes import Logged
from tournaments.models import Seat, Status, Table, Tournament, WithdrawnBy


def record_games(games: Sequence[Snapshot], **kwargs: Any) -> None:
    """Stores the results of games that have just ended.

    It runs in their transaction, so it must not wait for the event's lock. It marks each table
    `fresh`, and Celery then works out what follows.
    """
    if not (ended := {game.id: game for game in games if game.setup.tournament}):
        return
    waiting = Table.objects.filter(
        Q(game__in=ended, scored=False) | Q(playoff__in=ended), finished=False
    )
    for table in (
        waiting.select_related("round__tournament").select_for_update(of=["self"]).order_by("id")
    ):
        seats, event = list(table.seats.select_related("entry")), table.round.tournament
        table.fresh = True
        if table.playoff_id in ended:
            _record_playoff(table, seats, ended[table.playoff_id])
        elif _counts(event, game := ended[str(table.game_id)]):
            _record_game(table, seats, game)


def enter(
    event: Tournament,
    table_id: int,
    scores: Mapping[int, int],
    absent: Collection[int] = (),
    winners: Collection[int] = (),
) -> Table:
    """Enter or correct a result, in an event that is locked."""
    tables = Table.objects.filter(round__tournament=event, bye=None).select_for_update(of=["self"])
    if (table := tables.filter(pk=table_id).first()) is None:
        raise EventError("not_found", _("This event has no such table."), 404)
    if event.status == Status.CANCELLED:
        raise EventError("event_over", _("This event was cancelled."))
    later_rounds = event.played_rounds.filter(number__gt=table.round.number)
    was_drawn_from = table.round.knockout and later_rounds.exists()
    if was_drawn_from and not event.kind.corrects_old_scores:
        raise _next_round_has_begun()
    seats = list(table.seats.all())
    went_on = {seat.entry_id for seat in seats if seat.advances}
    came = {entry: score for entry, score in scores.items() if entry not in absent}
    if came.keys() | set(absent) != {seat.entry_id for seat in seats}:
        detail = _("Give a score for everybody at this table who was not absent, and nobody else.")
        raise EventError("invalid", detail, 400)
    if _says_nothing_new(table, seats, came, winners):
        return table
    stale = {seat.entry_id for seat in table.playoff_winners}
    before, ranks = _as_logged(table, seats), ranks_by(came)
    were_absent = {seat.entry_id for seat in seats if table.scored and seat.rank is None}
    for seat in seats:
        seat.score, seat.rank = came.get(seat.entry_id, 0), ranks.get(seat.entry_id)
        seat.completed = seat.rank is not None and (seat.completed or not table.scored)
        seat.time_ms = seat.time_ms if table.scored else event.game_minutes * 60_000
    # Bring back whoever was withdrawn for an absence that this corrects.
    for entry in event.entries.filter(
        pk__in=[each for each in came if each in were_absent], withdrawn_by=WithdrawnBy.ABSENCE
    ):
        entries.come_back(event, entry)
    # A correction may change nothing by which `outlook.of` tells that it is out of date.
    event.outlook = None
    online.call_off([table.game_id, table.playoff_id])
    table.playoff = None
    cut = _store(table, seats, winners)
    if was_drawn_from and cut and (cut.tied or set(cut.through) != went_on):
        raise _next_round_has_begun()
    # If the corrected scores have no tie, whoever won the old play-off may still be ticked.
    named = set(winners) if table.tied_seats else set(winners) - stale
    if cut and named and (cut.tied or not named <= set(cut.through)):
        detail = _("The winners must be as many of the tied entries as there are places left.")
        raise EventError("invalid", detail, 400)
    what = Logged.RESULT_CORRECTED if before else Logged.RESULT_ENTERED
    after = _as_logged(table, seats)
    event.log(what, before, after, table=table.number, round=table.round.number)
    return table


def _says_nothing_new(
    table: Table, seats: list[Seat], scores: Mapping[int, int], winners: Collection[int]
) -> bool:
    """Whether this result is stored already. Storing it again loses a play-off or resignation."""
    stored = {seat.entry_id: seat.score for seat in seats if seat.rank}
    through = {seat.entry_id for seat in seats if seat.advances}
    won_playoff = {seat.entry_id for seat in table.playoff_winners}
    same_winners = not winners or won_playoff <= set(winners) <= through
    return table.scored and scores == stored and same_winners


def _next_round_has_begun() -> EventError:
    detail = _("The next round of the knockout has begun, and was drawn from this result.")
    return EventError("next_match_begun", detail)


def _counts(event: Tournament, game: Snapshot) -> bool:
    # The claim that ended the game may have come in time, and then been held for a rival's lag.
    ended_at = to_datetime(game.state.changed_at - lag.longest_hold_ms(game))
    if event.ends_at and not event.kind.counts_game(ended_at, event.ends_at):
        return False
    return not event.is_over


def _record_game(table: Table, seats: list[Seat], game: Snapshot) -> None:
    for seat, player in zip(seats, game.state.players, strict=True):
        seat.score, seat.rank = player.score, None if _was_absent(game, player) else player.rank
        seat.completed = solo_result(game) is not None
        seat.time_ms = game.duration_ms + game.penalty_ms
    _store(table, seats, winners=())


def _record_playoff(table: Table, seats: list[Seat], game: Snapshot) -> None:
    """Each play-off fills one place. If nobody takes a set in it, the seeds decide."""
    played = zip([seat for seat in seats if seat.in_playoff], game.state.players, strict=True)
    winner, _player = min(
        played, key=lambda p: (_was_absent(game, p[1]), p[1].rank, p[0].entry.seed)
    )
    table.playoff = None
    _store(table, seats, [seat.entry_id for seat in seats if seat.advances or seat is winner])


def _was_absent(game: Snapshot, player: Player) -> bool:
    """Whether the player never came. It is no absence if an opponent resigned before their time."""
    gave_up = any(each.resigned and not each.awaited for each in game.state.players)
    return player.awaited and (player.resigned or not gave_up)


def _store(table: Table, seats: list[Seat], winners: Collection[int]) -> knockout.Cut | None:
    cut = None
    if table.round.knockout:
        places = knockout.places_at(len(seats), table.round.tables.count())
        cut = knockout.cut({seat.entry_id: seat.rank for seat in seats}, places, winners)
        for seat in seats:
            seat.advances, seat.in_playoff = seat.entry_id in cut.through, seat.entry_id in cut.tied
    table.scored, table.finished, table.finished_at = True, not (cut and cut.tied), timezone.now()
    table.save()
    for seat in seats:
        seat.save()
    return cut


def _as_logged(table: Table, seats: list[Seat]) -> list[dict[str, Any]]:
    return [
        {
            "entry": seat.entry_id,
            "score": seat.score if seat.rank else None,
            "advances": seat.advances,
        }
        for seat in seats
        if table.scored
    ]
