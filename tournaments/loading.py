"""Loads an event's rows into the plain objects that `tournaments.formats` works on."""

from collections.abc import Collection
from itertools import groupby
from operator import itemgetter
from typing import Any, Final, NamedTuple

from django.core.cache import caches

from tournaments.formats import tables
from tournaments.formats.event import Event
from tournaments.formats.standings import Standing
from tournaments.models import EntryStatus, Seat, Status, Tournament

# Standings with more rows than this are cached, for one version of the event.
_WORTH_CACHING: Final = 200
_TABLE: Final = ("table__number", "table__finished", "table__bye", "table")


class Played(NamedTuple):
    rounds: list[tables.Round]
    knockout_rounds: list[tables.Round]
    # The entries that have had a seat.
    seated: set[int]


def load(event: Tournament) -> Event:
    return state_of(event, load_played(event))


def load_played(event: Tournament) -> Played:
    seats = Seat.objects.filter(round__tournament=event).order_by(
        "round__number", "table__number", "id"
    )
    rows: Any = seats.values_list("round__knockout", "round", *_TABLE, *tables.Seat._fields)
    stages: dict[bool, list[tables.Round]] = {False: [], True: []}
    for (knockout, _), in_round in groupby(rows, itemgetter(0, 1)):
        stages[knockout].append(
            [
                tables.Table(number, tuple(tables.Seat(*row[6:]) for row in own), *about)
                for (number, *about), own in groupby(in_round, itemgetter(2, 3, 4, 5))
            ]
        )
    return Played(stages[False], stages[True], {row[6] for row in rows})


def state_of(event: Tournament, played: Played, without: Collection[int] = ()) -> Event:
    """The entries `without` count as withdrawn."""
    entries = event.entries.values_list("id", "status")
    active = {entry for entry, status in entries if status == EntryStatus.ENTERED}
    active.difference_update(without)
    return Event(
        format=event.format,
        table_size=event.table_size,
        planned_rounds=event.planned_rounds,
        final=event.final,
        seeds=[entry for entry, _ in entries if entry in active or entry in played.seated],
        active=active,
        rounds=played.rounds,
        knockout_rounds=played.knockout_rounds,
    )


def work_out_standings(event: Tournament) -> list[Standing]:
    state = load(event)
    return state.final_standings() if event.status == Status.FINISHED else state.standings()


def standings_of(event: Tournament) -> list[Standing]:
    key = f"standings:{event.id}:{event.version}"
    if (kept := caches["local"].get(key)) is not None:
        return list(kept)
    if len(rows := work_out_standings(event)) > _WORTH_CACHING:
        caches["local"].set(key, rows, 60)
    return rows
