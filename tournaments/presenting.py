"""An event as its pages show it. Each part is worked out only if a template asks for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Final

from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.models import User
from config.common.alphabet import alphabetical
from games.models import Game
from tournaments import entries
from tournaments.brackets.drawing import Drawing
from tournaments.brackets.sheets import WIDEST_BRACKET
from tournaments.clubs import entrants
from tournaments.clubs.models import Club, Member, Role, Season
from tournaments.formats.event import Event
from tournaments.formats.standings import Standing
from tournaments.loading import load, standings_of
from tournaments.models import Entry, EntryStatus, Round, Seat, Status, Table, Tournament, Venue
from tournaments.online import countdown_of
from tournaments.outline import outline

ROWS_SHOWN: Final = 100
TABLES_SHOWN: Final = 50
TOP_PLACES: Final = 3
LARGEST_GRID: Final = 20


def tables_of(played: Round) -> QuerySet[Table]:
    seats = Prefetch("seats", Seat.objects.select_related("entry"))
    games = played.tables.select_related("game").defer("game__rules", "game__deck", "game__board")
    return games.prefetch_related(seats)


def seats_by_name(tables: Iterable[Table]) -> list[Seat]:
    seats = (seat for table in tables for seat in table.seats.all())
    return sorted(seats, key=lambda seat: alphabetical(seat.entry.name))


def placings_of(player: User, viewer: User | None) -> QuerySet[Entry]:
    events = Tournament.objects.on_profiles_for(viewer).filter(status=Status.FINISHED)
    placed = Entry.objects.of(player).filter(tournament__in=events, rank__isnull=False)
    return placed.select_related("tournament").order_by("-id")


def event_to_announce() -> Tournament | None:
    """The public event that starts next, or else the latest that is being played online."""
    public = Tournament.objects.listed_for(None).filter(paused=False)
    online = public.filter(status=Status.RUNNING, venue=Venue.ONLINE)
    running = online.order_by("-standing", "-started_at").first()
    # The site's own arena is where people meet, so no later event hides it while it is on.
    if running and running.standing:
        return running
    coming = public.filter(status=Status.OPEN, starts_at__gte=timezone.now())
    return coming.order_by("starts_at").first() or running


@dataclass
class EventPage:
    event: Tournament
    viewer: User | None
    shows_all: bool = False
    # Another page of the event, whose long lists this one uses instead of reading its own.
    common: "EventPage | None" = None

    @cached_property
    def club(self) -> Club | None:
        """The event's club, if the viewer may know of it."""
        if not self.event.club:
            return None
        return Club.objects.seen_by(self.viewer).filter(pk=self.event.club).first()

    @cached_property
    def fixed_organisers(self) -> set[int | None]:
        """The ids of those who cannot be removed: its owner, and its club's organisers."""
        of_the_club = Member.objects.filter(club=self.event.club, role=Role.ORGANISER)
        return {self.event.owner_id, *of_the_club.values_list("user", flat=True)}

    @cached_property
    def entries(self) -> dict[int, Entry]:
        if self.common:
            return self.common.entries
        return {entry.pk: entry for entry in self.event.entries.select_related("user")}

    @cached_property
    def active(self) -> list[Entry]:
        if self.common:
            return self.common.active
        return [entry for entry in self.entries.values() if entry.is_active]

    @property
    def first_entered(self) -> list[Entry]:
        return self.active[: None if self.shows_all else ROWS_SHOWN]

    @cached_property
    def is_large(self) -> bool:
        return self.event.entries.count() > ROWS_SHOWN

    @property
    def waiting(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.status == EntryStatus.WAITING]

    @property
    def not_checked_in(self) -> int:
        return sum(not entry.checked_in for entry in self.active) if self.event.checking_in else 0

    @property
    def has_links(self) -> bool:
        return any(entry.secret for entry in self.entries.values())

    @cached_property
    def is_organiser(self) -> bool:
        return self.event.is_organised_by(self.viewer)

    @property
    def season(self) -> Season | None:
        """Its link opens the event of a club for members only, but not that club's season."""
        return self.event.season if self.event.classroom or self.club else None

    @property
    def may_tick_members(self) -> bool:
        return not self.why_closed and entrants.may_list(self.event, self.viewer)

    @cached_property
    def why_closed(self) -> str | None:
        return entries.why_closed(self.event)

    @cached_property
    def may_reseed(self) -> bool:
        return self.event.status == Status.OPEN or not self.event.kind.why_no_reseeding()

    @cached_property
    def may_grant_byes(self) -> bool:
        return not (self.event.kind.why_no_bye() or self.why_closed)

    @property
    def outline(self) -> str:
        known = len(self.active) > 1 or not self.event.has_rounds
        return outline(self.event, len(self.active)) if known else ""

    @property
    def is_overdue(self) -> bool:
        """Whether the start time has passed without the event beginning."""
        start = self.event.starts_at
        return self.event.status == Status.OPEN and start is not None and start < timezone.now()

    # Rounds

    @cached_property
    def rounds(self) -> list[Round]:
        return list(self.event.played_rounds.defer("deck"))

    @property
    def last(self) -> Round | None:
        return self.rounds[-1] if self.event.has_rounds and self.rounds else None

    @property
    def first_tables(self) -> QuerySet[Table]:
        """Read anew each time. Kept with an overview, only a full collection could free them."""
        return tables_of(self.last)[:TABLES_SHOWN] if self.last else self.latest_tables

    @property
    def round_ends_at(self) -> datetime | None:
        """As planned. A table whose deal waited for a player can end later."""
        if self.last is None or self.last.finished_at:
            return None
        countdown = countdown_of(self.last) if self.event.is_online else 0
        return self.last.started_at + timedelta(minutes=self.event.game_minutes, seconds=countdown)

    @property
    def is_time_up(self) -> bool:
        return self.round_ends_at is not None and self.round_ends_at <= timezone.now()

    @property
    def latest_tables(self) -> QuerySet[Table]:
        """The newest tables, the unfinished first, for an event without rounds."""
        seats = Prefetch("seats", Seat.objects.select_related("entry"))
        tables = Table.objects.filter(round__tournament=self.event).select_related("game")
        return tables.prefetch_related(seats).order_by("finished", "-id")[
            : None if self.shows_all else 30
        ]

    @property
    def knockout_size(self) -> int:
        return self.event.kind.knockout_size(self.event.table_size)

    @cached_property
    def drawing(self) -> Drawing | None:
        """The bracket, once a knockout has begun."""
        if self.last is None or not self.last.knockout:
            return None
        return Drawing((self.common or self).state, self.entries, self.own, self.event.is_over)

    @cached_property
    def state(self) -> Event:
        return load(self.event)

    @cached_property
    def bracket(self) -> list[dict[str, Any]]:
        """The knockout's columns, with those still to come. A place with no table is None."""
        stored = {row.pk: row for each in self.rounds if each.knockout for row in tables_of(each)}
        return [
            {
                "name": column.label,
                "tables": [place.table and stored[place.table.id] for place in column.stage.places],
            }
            for column in (self.drawing.columns if self.drawing else ())
            if len(column.boxes) <= WIDEST_BRACKET
        ]

    # Standings

    @cached_property
    def standings(self) -> list[Standing]:
        if self.common:
            return self.common.standings
        return standings_of(self.event) if self.event.started_at else []

    @cached_property
    def ranks(self) -> dict[int, int]:
        return {row.entry: row.rank for row in self.standings}

    @cached_property
    def rows(self) -> list[Standing]:
        """The top rows of the standings, and the viewer's own."""
        most = len(self.standings) if self.shows_all else ROWS_SHOWN
        own = [row for row in self.standings[most:] if self.own and row.entry == self.own.pk]
        return self.standings[:most] + own

    @property
    def shows_top_only(self) -> bool:
        """A projector shows no child at the bottom of a list, unless a teacher asks for that."""
        return bool(self.event.classroom) and not (self.shows_all and self.is_organiser)

    @property
    def top_rows(self) -> list[Standing]:
        return [row for row in self.standings if row.rank <= TOP_PLACES and row.points > 0]

    @cached_property
    def tiebreaks(self) -> list[tuple[str, str, str]]:
        """The key, heading and description of each."""
        columns = self.event.kind.tiebreaks
        return [(each.key, _(each.heading), _(each.description)) for each in columns]

    @cached_property
    def tiebreak_keys(self) -> set[str]:
        return {each.key for each in self.event.kind.tiebreaks}

    @property
    def points_label(self) -> str:
        return _(self.event.kind.points_label)

    @property
    def grid(self) -> list[tuple[Standing, list[Any]]]:
        """Each entry with its result against each of the others. Empty if that is too wide."""
        if len(self.standings) > LARGEST_GRID:
            return []
        met = {
            (row.entry, term.opponents[0].entry): term
            for row in self.standings
            for term in row.terms
            if term.opponents and term.value is not None
        }
        return [
            (row, [met.get((row.entry, other.entry)) for other in self.standings])
            for row in self.standings
        ]

    @cached_property
    def podium(self) -> list[Standing]:
        if self.event.status != Status.FINISHED or not any(r.has_played for r in self.standings):
            return []
        best = [row for row in self.standings[:6] if row.rank <= TOP_PLACES]
        return [row for row in best if row.has_earned_a_place]

    @property
    def has_winner(self) -> bool:
        return any(row.rank == 1 for row in self.podium)

    @property
    def is_won_on_earlier_rounds(self) -> bool:
        """Whether its final was left undecided, so that the rounds before it gave the winner."""
        last = self.last
        if not (last and last.knockout and self.has_winner):
            return False
        if self.event.stopped_early:
            return not self.rounds[0].knockout
        return not last.seats.filter(advances=True).exists()

    # The viewer's own part

    @cached_property
    def own(self) -> Entry | None:
        return self.event.entries.filter(user=self.viewer).first() if self.viewer else None

    @cached_property
    def own_seat(self) -> Seat | None:
        """The viewer's latest seat."""
        return self.own.seats.select_related("table", "round").last() if self.own else None

    @cached_property
    def own_game(self) -> str | None:
        """The id of the game that the viewer should be playing now."""
        seat = self.own_seat
        if seat is None or seat.table.finished or (seat.table.scored and not seat.in_playoff):
            return None
        game_id = seat.table.current_game_id
        return game_id if Game.objects.filter(id=game_id, deadline__isnull=False).exists() else None

    @property
    def is_out(self) -> bool:
        return self.drawing is not None and self.drawing.is_viewer_out

    @property
    def may_be_called(self) -> bool:
        """Whether the viewer waits for a game that the event may yet open for them."""
        if self.own is None or self.own_game or self.event.is_over:
            return False
        return self.own.is_active and not self.own.paused and not self.is_out

    @property
    def deals_left(self) -> int:
        return len(self.rounds) - self.own.seats.count() if self.own else 0
