"""Works out seasons' tables from their events' final ranks, in three queries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, TextField, Value
from django.db.models.functions import Concat

from accounts.models import User
from config.common.alphabet import alphabetical
from tournaments.clubs.models import Season
from tournaments.clubs.seasons import scoring
from tournaments.clubs.seasons.fixtures import in_order
from tournaments.clubs.seasons.players import Player, players_called
from tournaments.models import ACCOUNT_PREFIX, Entry, Seat, Status, Tournament


class Row(NamedTuple):
    rank: int
    player: Player
    points: Fraction
    # One for each of the table's `finished` events, or None where the player did not take part.
    cells: Sequence[scoring.Score | None]

    @property
    def scores(self) -> list[scoring.Score]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class SeasonTable:
    season: Season
    # Both from the earliest. Only a finished event gives points.
    events: Sequence[Tournament]
    finished: Sequence[Tournament]
    rows: Sequence[Row]

    @property
    def leaders(self) -> list[Row]:
        return [row for row in self.rows if row.rank == 1 and row.points]

    @property
    def champions(self) -> list[Row]:
        return self.leaders if self.season.closed_at else []


def table_of(season: Season) -> SeasonTable:
    return tables_of([season])[0]


def tables_of(seasons: Sequence[Season]) -> list[SeasonTable]:
    events = list(in_order(Tournament.objects.filter(season__in=seasons)).defer("keys"))
    placings: dict[str, list[scoring.Placing]] = defaultdict(list)
    names = []
    for event, club, player, name, rank, took_part in _placed_entries(events):
        placings[event].append(scoring.Placing(player, rank, took_part))
        names.append((club, player, name))
    players = players_called(names)

    tables = []
    for season in seasons:
        own = [event for event in events if event.season_id == season.id]
        finished = [event for event in own if event.status == Status.FINISHED]
        results = {event.id: placings[event.id] for event in finished}
        rows = []
        for total in scoring.totals(results, season.points, season.best):
            scores = {score.event: score for score in total.scores}
            cells = [scores.get(event.id) for event in finished]
            rows.append(Row(total.rank, players[total.player], total.points, cells))
        rows.sort(key=lambda row: (row.rank, alphabetical(row.player.name), row.player.id))
        tables.append(SeasonTable(season, own, finished, rows))
    return tables


def _placed_entries(events: Sequence[Tournament]) -> list[tuple[str, str, str, str, int, bool]]:
    """An entry took part if it came to a table, or if byes were all that it was given.

    A program fills no place, so those behind it move up.
    """
    seats = Seat.objects.filter(entry=OuterRef("pk"))
    came = Exists(seats.filter(rank__isnull=False))
    had_bye = Exists(seats.filter(table__bye__gt=0))
    was_absent = Exists(seats.filter(rank=None, table__bye=None, table__scored=True))
    # By their ids, or SQLite would go through all the site's finished events.
    finished = [event.id for event in events if event.status == Status.FINISHED]
    placed = Entry.objects.filter(tournament__in=finished, rank__isnull=False).annotate(
        took_part=Q(came) | Q(had_bye, ~was_absent)
    )
    columns = ("tournament", "tournament__club", "player", "name", "rank", "took_part")
    programs = User.objects.programs().values_list(
        Concat(Value(ACCOUNT_PREFIX), "pk", output_field=TextField())
    )
    return list(placed.exclude(player__in=programs).order_by("id").values_list(*columns))
