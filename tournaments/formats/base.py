"""What a format is asked, and the answers of one that is played in rounds."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, ClassVar, Final, Protocol

from tournaments.formats.knockout import Bracket
from tournaments.formats.messages import Refusal, gettext_noop
from tournaments.formats.standings import Standing, ranked
from tournaments.formats.tables import Round, Table, numbered, points_by_entry
from tournaments.formats.tiebreaks import Tiebreak, figures, terms_by_entry

if TYPE_CHECKING:
    from tournaments.formats.event import Event

NO_BYES: Final = Refusal(
    "no_byes", gettext_noop("Byes are granted only for a Swiss round that is still to come.")
)
NO_DEALS: Final = Refusal("not_running", gettext_noop("This is no time trial that is running."))


class Settings(Protocol):
    """What the organiser chose. The `Tournament` model is one."""

    @property
    def is_online(self) -> bool: ...
    @property
    def table_size(self) -> int: ...
    @property
    def rounds(self) -> int | None: ...
    @property
    def final(self) -> int: ...
    @property
    def deals(self) -> int: ...


class EventFormat:
    """A format that is played in rounds needs only a `label`, `suggested_rounds` and `group`.

    One that runs for a fixed time subclasses `timed.TimedFormat`. An instance keeps no state, and
    all its text is marked with `gettext_noop`.
    """

    label: ClassVar[str]
    # Its own parts of the event's pages. `base.html` beside it lists the blocks.
    template: ClassVar[str] = "tournaments/formats/rounds.html"
    has_rounds: ClassVar[bool] = True
    # The settings that it has, beyond those of every event. The form shows only these.
    options: ClassVar[frozenset[str]] = frozenset(
        ("venue", "automatic", "pause_seconds", "grace_seconds", "rated")
    )
    # The columns of the standings: the points, and then what decides between equal points.
    points_label: ClassVar[str] = gettext_noop("Points")
    tiebreaks: ClassVar[Sequence[Tiebreak]] = ()
    # Whether entries play a deal at different times, so that whoever has seen it has an advantage.
    has_lasting_deals: ClassVar[bool] = False
    closed_message: ClassVar[str] = gettext_noop("This event takes no entries once it has begun.")
    online_message: ClassVar[str] = gettext_noop("This format is played online.")
    twos_message: ClassVar[str] = gettext_noop("Only a Swiss or a knockout has larger tables.")
    # How its knockout is run, if it has one.
    bracket_type: ClassVar[type[Bracket]] = Bracket
    # Whether a knockout's scores can be corrected after their round, if the same entry still wins.
    corrects_old_scores: ClassVar[bool] = False

    # Setting it up

    def misfits(self, settings: Settings) -> dict[str, str]:
        """The settings that are outside this format's limits, each with the reason."""
        final = gettext_noop("Only a Swiss or a round robin ends in a final.")
        checks = [
            ("venue", not settings.is_online, self.online_message),
            ("table_size", settings.table_size != 2, self.twos_message),
            ("final", bool(settings.final), final),
        ]
        return {name: why for name, is_set, why in checks if is_set and name not in self.options}

    def players_at_a_table(self, settings: Settings) -> tuple[int, int]:
        """The fewest and the most players that a table may have."""
        return 2, settings.table_size

    def suggested_rounds(self, entries: int) -> int:
        """How many rounds come before any knockout, unless the organiser says."""
        return 0

    def plan_rounds(self, settings: Settings, entries: int) -> int:
        asked = settings.rounds if "rounds" in self.options else None
        return asked or self.suggested_rounds(entries)

    def expected_rounds(self, settings: Settings, entries: int, planned: int) -> int:
        """How many rounds to announce, without the final. `planned` is 0 before the start."""
        return planned or self.plan_rounds(settings, entries)

    # What entries and organisers may do. None allows it.

    def why_closed(self, rounds_begun: int, rounds_planned: int) -> str | None:
        """Why nobody can enter late."""
        return self.closed_message

    def why_no_reseeding(self) -> Refusal | None:
        """Why the seeds cannot change after the start."""
        return Refusal(
            "seeds_fixed", gettext_noop("The seeds of this event are fixed by its start.")
        )

    def why_no_bye(self) -> Refusal | None:
        """Why an organiser cannot let an entry sit out the next round."""
        return NO_BYES

    def why_no_pause(self) -> Refusal | None:
        """Why a player cannot take a break."""
        return Refusal("not_an_arena", gettext_noop("Only an arena lets its players pause."))

    def why_no_deal(self) -> Refusal | None:
        """Why a player cannot start a game alone."""
        return NO_DEALS

    # Seating

    def round_count(self, event: "Event") -> int:
        """How many rounds come before any knockout, as the event now stands."""
        return event.planned_rounds

    def seat(
        self, event: "Event", fixed: Sequence[Sequence[int]], byes: Mapping[int, float]
    ) -> list[Table]:
        """The next round, with the tables and byes that the organiser fixed by hand."""
        placed = set(byes).union(*fixed)
        rest = [entry for entry in event.contenders() if entry not in placed]
        tables = numbered([*fixed, *(self.group(event, rest) if rest else ())])
        return tables + [
            Table.bye_for(number, *bye) for number, bye in enumerate(byes.items(), len(tables) + 1)
        ]

    def group(self, event: "Event", entries: list[int]) -> list[list[int]]:
        """Splits the entries, which are in seed order, into tables. One on its own has a bye."""
        raise NotImplementedError

    def qualifiers(self, event: "Event") -> list[int]:
        """Who goes into the knockout after the rounds, the top seed first."""
        return [row.entry for row in event.standings() if row.entry in event.active][: event.final]

    def knockout_size(self, table_size: int) -> int:
        """The most players at a table of the knockout."""
        return 2

    # Online games

    def game_title(self, event_name: str, round_number: int) -> str:
        """The English title that is stored with a game. `games.titles` translates it to show."""
        return f"{event_name} · round {round_number}"

    def game_seconds(self, usual: int, left_in_event: float) -> int:
        """The time limit of a game that starts now."""
        return usual

    def counts_game(self, ended_at: datetime, event_ends_at: datetime) -> bool:
        """Whether a game's result counts, in an event with a fixed end."""
        return True

    # Scoring

    def score(self, seeds: Sequence[int], rounds: Sequence[Round]) -> Iterable[Standing]:
        """Each entry's points, and a figure for each of `tiebreaks`."""
        points = points_by_entry(rounds)
        for entry, terms in terms_by_entry(seeds, rounds).items():
            yield Standing(entry, points[entry], figures(terms), terms)

    def standings(self, seeds: Sequence[int], rounds: Sequence[Round]) -> list[Standing]:
        def merit(row: Standing) -> tuple[float, ...]:
            return row.points, *(row.tiebreaks[each.key] * each.sign for each in self.tiebreaks)

        return ranked(self.score(seeds, rounds), merit)
