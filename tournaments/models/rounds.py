from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from django.db import models

from games.models import Game
from tournaments.models.entries import Entry
from tournaments.models.events import Tournament


class Round(models.Model):
    """The tables that share a deal. In a timed event, several rounds may be on at once."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="played_rounds", db_index=False
    )
    number = models.PositiveIntegerField()
    knockout = models.BooleanField(default=False)
    deck = models.TextField(blank=True, help_text="Online, each table plays a twin of it.")
    rematches = models.PositiveSmallIntegerField(default=0)
    started_at = models.DateTimeField()
    # From the start to the first deal. Only a large online round has one of its own.
    countdown_seconds = models.PositiveSmallIntegerField(default=0)
    finished_at = models.DateTimeField(null=True)
    sealed = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="round_once")]
        indexes = [
            models.Index(
                fields=["finished_at"], name="round_sealed", condition=models.Q(sealed=True)
            )
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def played_tables(self) -> list["Table"]:
        return [table for table in self.tables.all() if table.bye is None]

    @property
    def pairings(self) -> list[list[int]]:
        """The entries at each table. One on its own has a bye."""
        tables = self.tables.prefetch_related("seats")
        return [[seat.entry_id for seat in table.seats.all()] for table in tables]

    @property
    def byes(self) -> list[dict[str, float]]:
        tables = [(table, table.bye) for table in self.tables.all() if table.bye is not None]
        return [{"entry": table.seats.all()[0].entry_id, "points": bye} for table, bye in tables]


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables", db_index=False)
    number = models.PositiveIntegerField()
    bye = models.FloatField(null=True, help_text="If it is a bye, its points.")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="+")
    playoff = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="+")
    scored = models.BooleanField(default=False)
    finished = models.BooleanField(default=False, help_text="Scored, with no play-off to come.")
    finished_at = models.DateTimeField(null=True)
    fresh = models.BooleanField(
        default=False, help_text="A game has ended since Celery last looked."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="table_once")]
        indexes = [
            models.Index(fields=["round"], name="table_fresh", condition=models.Q(fresh=True))
        ]

    def __str__(self) -> str:
        return f"Table {self.number}"

    @property
    def is_a_wait(self) -> bool:
        """Whether its one entry sits out, because another side of the bracket is playing."""
        return self.bye == 0 and self.round.knockout

    @property
    def current_game_id(self) -> str | None:
        return self.game_id if self.finished else self.playoff_id or self.game_id

    @property
    def result(self) -> dict[str, Any] | None:
        """The result as the arguments of `results.enter`, or None if there is none yet."""
        seats = self.seats.all()
        result = {
            "scores": {seat.entry_id: seat.score for seat in seats if seat.rank},
            "absent": [seat.entry_id for seat in seats if not seat.rank],
            "winners": [seat.entry_id for seat in seats if seat.advances],
        }
        return result if self.scored else None

    @property
    def tied_seats(self) -> list["Seat"]:
        """In a knockout, the seats that are in a play-off, or were."""
        seats = self.seats.all()
        ranks_left_behind = {seat.rank for seat in seats if not seat.advances}
        split = {seat.rank for seat in seats if seat.advances} & ranks_left_behind
        return [seat for seat in seats if seat.in_playoff or seat.rank in split]

    @property
    def playoff_winners(self) -> list["Seat"]:
        return [seat for seat in self.tied_seats if seat.advances]

    @property
    def leaders(self) -> list["Seat"]:
        """The seats in first place, without any that then lost a play-off."""
        tied = self.tied_seats
        first = [seat for seat in self.seats.all() if seat.rank == 1]
        return [seat for seat in first if seat.advances or seat not in tied]

    def seats_and_players(self) -> Iterator[tuple["Seat", dict[str, Any] | None]]:
        """Each seat with its player in the state of the table's game, or None without a game."""
        players = [{"score": 0} | each for each in self.game.state["players"]] if self.game else []
        return zip_longest(self.seats.all(), players)


class Seat(models.Model):
    """An entry's place and result at a table. `formats.tables.Seat` explains the columns."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    round = models.ForeignKey(Round, models.CASCADE, related_name="seats", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="seats")
    score = models.IntegerField(default=0)
    rank = models.PositiveSmallIntegerField(null=True)
    advances = models.BooleanField(default=False)
    completed = models.BooleanField(default=False)
    time_ms = models.PositiveIntegerField(default=0)
    in_playoff = models.BooleanField(default=False)

    class Meta:
        # The same order as the players of the table's game.
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["round", "entry"], name="one_seat_a_round")]

    def __str__(self) -> str:
        return f"{self.entry_id} at {self.table_id}"
