"""An event as CSV and calendar files."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from config.common.spreadsheets import csv_chunks
from tournaments import calendars
from tournaments.formats.tables import Seat, Table
from tournaments.loading import load, standings_of
from tournaments.models import Tournament

# By entry, for a class's teachers.
RealNames: TypeAlias = Mapping[int, str] | None


def standings_csv(event: Tournament, real_names: RealNames = None) -> Iterator[bytes]:
    headings, names = _name_columns(event, real_names)
    tiebreaks = [each.key for each in event.kind.tiebreaks]
    players = _player_ids(event)
    rows = [
        [
            row.rank,
            *names[row.entry],
            row.points,
            *(row.tiebreaks[name] for name in tiebreaks),
            players[row.entry],
        ]
        for row in standings_of(event)
    ]
    return csv_chunks(["rank", *headings, "points", *tiebreaks, "player_id"], [rows])


def results_csv(event: Tournament, real_names: RealNames = None) -> Iterator[bytes]:
    (headings, names), state = _name_columns(event, real_names), load(event)
    players = _player_ids(event)
    rows = [
        [
            number,
            table.number if table.bye is None else "bye",
            *names[seat.entry],
            *_cells(table, seat),
            players[seat.entry],
        ]
        for number, tables in enumerate([*state.rounds, *state.knockout_rounds], start=1)
        for table in tables
        for seat in table.seats
    ]
    header = ["round", "table", *headings, "score", "place", "points", "player_id"]
    return csv_chunks(header, [rows])


def _player_ids(event: Tournament) -> dict[int, str]:
    return dict(event.entries.values_list("id", "player"))


def _name_columns(
    event: Tournament, real_names: RealNames
) -> tuple[list[str], dict[int, list[str]]]:
    """Their headings, and their cells by entry."""
    names = event.entries.values_list("id", "name")
    if not real_names:
        return ["name"], {entry: [name] for entry, name in names}
    return ["name", "real_name"], {
        entry: [name, real_names.get(entry, "")] for entry, name in names
    }


def _cells(table: Table, seat: Seat) -> list[object]:
    if not table.finished:
        return ["", "", ""]
    played = [seat.score, table.place(seat) or "absent"] if table.bye is None else ["", ""]
    return [*played, round(table.points(seat), 4)]


def calendar_file(event: Tournament, link: str) -> bytes:
    return calendars.calendar_of([calendars.appointment(event, link, event.entries.count())])
