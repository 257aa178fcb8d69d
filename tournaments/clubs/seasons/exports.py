from collections.abc import Iterator, Mapping
from fractions import Fraction

from config.common.spreadsheets import csv_chunks
from tournaments.clubs.seasons.fixtures import day_of
from tournaments.clubs.seasons.tables import SeasonTable


def table_csv(table: SeasonTable, real_names: Mapping[str, str]) -> Iterator[bytes]:
    """Each event has a column of plain numbers, and `dropped` says which of them do not count."""
    header = ["rank", "name", "username", "player_id", "points", "events", "dropped"]
    header += ["real_name"] if real_names else []
    header += [
        f"{number}. {event.name} ({day_of(event)})"
        for number, event in enumerate(table.finished, start=1)
    ]
    rows = [
        [
            row.rank,
            row.player.name,
            row.player.user.username if row.player.user else "",
            row.player.id,
            _number(row.points),
            len(row.scores),
            " ".join(str(n) for n, cell in enumerate(row.cells, 1) if cell and not cell.counts),
            *([real_names.get(row.player.id, "")] if real_names else []),
            *(_number(cell.points) if cell else "" for cell in row.cells),
        ]
        for row in table.rows
    ]
    return csv_chunks(header, [rows])


def _number(points: Fraction) -> float:
    return points.numerator if points.denominator == 1 else round(float(points), 4)
