"""Stores a round's tables and seats, and opens their games.

A round's tables are stored at once. If they are many, their games follow after the commit, a few in
each transaction, so that moves get in between. A table without a game is all that says what is
left to do, so Celery finishes the job after a crash.
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import Final

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.social import notices
from config.common.clock import now_ms
from config.common.commits import after_commit
from config.common.pacing import paced
from games.play import sql
from tournaments import consumers, online
from tournaments.formats import tables
from tournaments.models import Entry, Round, Seat, Status, Table, Tournament

TABLES_AT_ONCE: Final = 8
# Celery leaves a round's games for so long to whoever started it.
TAKEN_OVER_AFTER: Final = timedelta(seconds=5)
# A game that is dealt sooner than this cannot wait until notices are next looked for.
_URGENT_MS: Final = 1000 * (online.COUNTDOWN_SECONDS + notices.LOOK_EVERY_SECONDS)

# Plain SQL, since the ORM takes ten times as long over a large round, with the event locked.
_ADD_TABLE: Final = """
    INSERT INTO tournaments_table (round_id, number, bye, scored, finished, fresh)
    VALUES (%s, %s, %s, %s, %s, false)
"""
_ADD_SEAT: Final = """
    INSERT INTO tournaments_seat
        (table_id, round_id, entry_id, rank, advances, score, completed, time_ms, in_playoff)
    VALUES (%s, %s, %s, %s, %s, 0, false, 0, false)
"""
_SET_GAME: Final = "UPDATE tournaments_table SET game_id = %s WHERE id = %s"


def seat(event: Tournament, played: Round, paired: Sequence[tables.Table]) -> None:
    """Adds tables to a round of an event that is locked."""
    rows = [(played.pk, each.number, each.bye, each.finished, each.finished) for each in paired]
    sql.run(sql.Statement(_ADD_TABLE, rows))
    first = min((each.number for each in paired), default=0)
    ids = dict(played.tables.filter(number__gte=first).values_list("number", "id"))
    seats = [
        (ids[table.number], played.pk, each.entry, each.rank, each.advances)
        for table in paired
        for each in table.seats
    ]
    sql.run(sql.Statement(_ADD_SEAT, seats))
    if not played.deck or not paired:
        return
    if len(paired) > TABLES_AT_ONCE:
        online.set_countdown(event, played)
        after_commit(open_games, event.id)
        return
    waiting = _entries_by_table([ids[table.number] for table in paired if not table.finished])
    _link(list(waiting), online.Dealer(event).open_games(played, list(waiting.values())))


def without_games(event: Tournament) -> QuerySet[Table]:
    """The tables whose games are still to be opened."""
    if not event.is_online or event.status != Status.RUNNING:
        return Table.objects.none()
    rounds = event.played_rounds.filter(finished_at=None)
    return Table.objects.filter(round__in=rounds, game=None, scored=False)


def open_games(event_id: str) -> None:
    """Opens those that are missing, and calls their players. Call it outside any transaction."""
    events, has_opened = Tournament.objects.filter(id=event_id), False
    while (event := events.first()) and (table := without_games(event).exclude(seats=None).first()):
        _open_while_unchanged(event, table.round)
        has_opened = True
    if event and has_opened:
        events.update(version=F("version") + 1)
        event.refresh_from_db(fields=["version"])
        notices.nudge()
        consumers.announce(event)


def _open_while_unchanged(event: Tournament, played: Round) -> None:
    """Any change may be one of who plays or who may watch, so the caller then begins afresh."""
    dealer, in_all = online.Dealer(event), played.tables.filter(bye=None).count()
    missing = without_games(event).filter(round=played).order_by("number")
    ids = list(missing.values_list("id", flat=True))
    for first in paced(range(0, len(ids), TABLES_AT_ONCE)):
        some = _entries_with_users(event, ids[first : first + TABLES_AT_ONCE])
        games = dealer.prepare(played, list(some.values()), in_all - len(ids) + first, in_all)
        # Another process may be at the same work.
        taken = Table.objects.filter(id__in=list(some), game__isnull=False)
        with transaction.atomic():
            if _locked_version(event) != event.version or taken.exists():
                return
            dealer.store(games)
            _link(list(some), [game.id for game in games])
            if any((game.state.starts_at or 0) < now_ms() + _URGENT_MS for game in games):
                notices.nudge()


def _entries_with_users(event: Tournament, table_ids: Sequence[int]) -> dict[int, list[Entry]]:
    by_table = _entries_by_table(table_ids)
    if any(entry.user is None for table in by_table.values() for entry in table):
        with transaction.atomic():
            # Under the lock, or two processes could each make a guest for one entry.
            _locked_version(event)
            by_table = _entries_by_table(table_ids)
            online.give_users([entry for table in by_table.values() for entry in table])
    return by_table


def _locked_version(event: Tournament) -> int | None:
    locked = Tournament.objects.select_for_update(no_key=True).filter(id=event.id)
    return locked.values_list("version", flat=True).first()


def _entries_by_table(table_ids: Sequence[int]) -> dict[int, list[Entry]]:
    seats = Seat.objects.filter(table__in=table_ids)
    by_table: dict[int, list[Entry]] = {}
    for each in seats.select_related("entry__user"):
        by_table.setdefault(each.table_id, []).append(each.entry)
    return by_table


def _link(table_ids: Sequence[int], game_ids: Sequence[str]) -> None:
    sql.run(sql.Statement(_SET_GAME, list(zip(game_ids, table_ids, strict=True))))
