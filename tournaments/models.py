import secrets
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, Final, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.functional import lazy
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from accounts.models import User, name_key
from accounts.names import validate_printable
from config.common import typed_keys
from games.models import DELETED_NAME, GAME_ID_LENGTH, Game
from games.rules.ruleset import Rules
from games.sentences.players import player_name
from games.titles import ruleset_text
from tournaments.formats.base import EventFormat
from tournaments.formats.registry import DEFAULT_FORMAT, FORMATS
from tournaments.log.codes import Logged
from tournaments.repeats.models import Series

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from tournaments.formats.tables import Table as PairedTable
    from tournaments.outlook import Outlook

MOST_ENTRIES: Final = 2048
ENTRY_NAME_LENGTH: Final = 60
PLAYER_ID_LENGTH: Final = 20
# With a user's id, this makes the player id of their account.
ACCOUNT_PREFIX: Final = "u"


def new_id() -> str:
    return get_random_string(GAME_ID_LENGTH)


def new_code() -> str:
    """A code to type from a projector. It has no look-alikes, and no vowels to spell words."""
    return get_random_string(7, "BCDFGHJKMNPQRTVWXY346789")


def new_secret() -> str:
    return secrets.token_urlsafe(12)


def new_player_id() -> str:
    """For somebody who is nobody else. The letter keeps a spreadsheet from reading a number."""
    return "p" + secrets.token_hex(8)[:15]


def format_choices() -> list[tuple[str, str]]:
    """A function, so that a new format needs no migration."""
    return [(key, gettext(kind.label)) for key, kind in FORMATS.items()]


def _top(players: int) -> str:
    # Translators: The best 2, 4, 8 or 16 players play the final.
    return gettext("Top %(count)s") % {"count": players}


def _number(label: "StrOrPromise", least: int, most: int, **options: Any) -> Any:
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    return models.PositiveIntegerField(label, validators=limits, **options)


class Status(models.TextChoices):
    OPEN = "open", pgettext_lazy("event", "Open")
    RUNNING = "running", pgettext_lazy("event", "Running")
    FINISHED = "finished", pgettext_lazy("event", "Finished")
    CANCELLED = "cancelled", pgettext_lazy("event", "Cancelled")


class Venue(models.TextChoices):
    ONLINE = "online", pgettext_lazy("event", "Online")
    TABLE = "table", gettext_lazy("At real tables")


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def listed_for(self, user: User | None) -> Self:
        """A private event is listed for those in it or in its club. Its link lets anybody in.

        A class's event is always private, and is listed for its pupils and teachers.
        """
        public = models.Q(private=False)
        if user is None:
            return self.filter(public)
        if user.is_pupil:
            return self.filter(club=user.classroom)
        entered = models.Q(id__in=Entry.objects.of(user).values("tournament"), classroom="")
        organised = models.Q(id__in=user.organised.values("id"))
        of_own_clubs = models.Q(club__in=user.memberships.values("club"))
        return self.filter(public | entered | organised | of_own_clubs)

    def on_profiles_for(self, viewer: User | None) -> Self:
        return self.listed_for(viewer).filter(classroom="")

    def not_over(self) -> Self:
        return self.filter(status__in=[Status.OPEN, Status.RUNNING])

    def with_entered(self) -> Self:
        """Gives each the number `entered`, without the withdrawn and the waiting list."""
        is_in = models.Q(entries__status=EntryStatus.ENTERED)
        return self.annotate(entered=models.Count("entries", filter=is_in))


class Tournament(models.Model):
    """An event. Change one only inside `tournaments.running.changing`, which locks it."""

    id = models.CharField(
        primary_key=True, max_length=GAME_ID_LENGTH, default=new_id, editable=False
    )
    code = models.CharField(max_length=7, unique=True, default=new_code, editable=False)
    name = models.CharField(max_length=80, validators=[validate_printable])
    description = models.TextField(max_length=1000, blank=True)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", editable=False)
    organisers = models.ManyToManyField(User, related_name="organised", editable=False)
    # Former organisers who could watch sealed games, and so may know the deals.
    past_viewers = models.ManyToManyField(User, related_name="+", editable=False)
    # The id of its club or class, if it has one. For a class, `accounts.privacy` reads the second.
    club = models.CharField(max_length=GAME_ID_LENGTH, blank=True, default="", editable=False)
    classroom = models.CharField(max_length=GAME_ID_LENGTH, blank=True, default="", editable=False)
    season = models.ForeignKey(
        "clubs.Season", models.SET_NULL, null=True, blank=True, related_name="events"
    )
    series = models.ForeignKey(
        Series, models.SET_NULL, null=True, related_name="events", editable=False, db_index=False
    )
    # The date of its series that it is for, even if it has been put off.
    series_day = models.DateField(null=True, editable=False)
    # What calendars knew that date by, before the event was made.
    calendar_uid = models.UUIDField(null=True, editable=False)
    standing = models.BooleanField(default=False, editable=False, help_text="The site's own arena.")

    format = models.CharField(max_length=30, choices=format_choices, default=DEFAULT_FORMAT)
    venue = models.CharField(max_length=6, choices=Venue, default=Venue.ONLINE)
    # The ruleset's slug, name and rules are copied, so that editing it changes no event.
    ruleset = models.SlugField(max_length=60, db_index=False)
    ruleset_name = models.CharField(max_length=60, editable=False)
    keys = models.JSONField(editable=False)

    table_size = _number(gettext_lazy("players at a table"), 2, 6, default=2)
    rounds = _number(
        pgettext_lazy("setting of an event", "rounds"),
        1,
        30,
        null=True,
        blank=True,
        help_text=gettext_lazy("Empty: as suggested."),
    )
    final = models.PositiveSmallIntegerField(
        gettext_lazy("knockout final"),
        choices=[
            (0, pgettext_lazy("knockout final", "None")),
            *((top, lazy(_top, str)(top)) for top in (2, 4, 8, 16)),
        ],
        default=0,
    )
    deals = _number(pgettext_lazy("setting of an event", "deals"), 1, 10, default=3)
    minutes = _number(gettext_lazy("length in minutes"), 1, 31 * 24 * 60, default=45)
    game_minutes = _number(gettext_lazy("minutes for a game"), 1, 120, default=10)
    grace_seconds = _number(gettext_lazy("seconds to come to a table"), 5, 600, default=60)
    automatic = models.BooleanField(gettext_lazy("rounds follow by themselves"), default=True)
    pause_seconds = _number(gettext_lazy("seconds between rounds"), 0, 3600, default=15)
    rated = models.BooleanField(default=False)

    starts_at = models.DateTimeField(
        pgettext_lazy("setting of an event", "start"), null=True, blank=True
    )
    time_zone = models.CharField(max_length=64, default="UTC")
    # Translators: A field for how many minutes before the start check-in opens.
    check_in_minutes = _number(gettext_lazy("check-in opens, minutes before"), 0, 1440, default=0)
    # Translators: The largest number of players who may sign up.
    max_entries = _number(gettext_lazy("most entries"), 2, MOST_ENTRIES, null=True, blank=True)
    guests = models.BooleanField(gettext_lazy("guests may enter"), default=True)
    private = models.BooleanField(gettext_lazy("only by link or code"), default=False)
    privacy_chosen = models.BooleanField(default=False, editable=False)

    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN, editable=False)
    checking_in = models.BooleanField(default=False, editable=False)
    paused = models.BooleanField(default=False, editable=False)
    stopped_early = models.BooleanField(default=False, editable=False)
    planned_rounds = models.PositiveSmallIntegerField(default=0, editable=False)
    # {round number: {entry id: points}}, kept in case a round is taken back. The byes for the next
    # round are in `Entry.asked_bye`.
    granted_byes = models.JSONField(default=dict, editable=False)
    started_at = models.DateTimeField(null=True, editable=False)
    due_at = models.DateTimeField(null=True, editable=False, help_text="When Celery next acts.")
    version = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField(auto_now=True, null=True)

    # Who is making the current change, for the log. None if it happens by itself.
    actor: User | None = None
    # What was worked out for the current change before the lock was taken.
    outlook: "Outlook | None" = None
    next_pairings: "list[Sequence[PairedTable]] | None" = None

    objects = TournamentQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], name="event_due"),
            models.Index(fields=["status", "created_at"], name="event_list"),
            models.Index(fields=["club"], name="event_club"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["series", "series_day"], name="one_event_a_date"),
            models.UniqueConstraint(
                fields=["starts_at"], condition=models.Q(standing=True), name="one_standing_arena"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def kind(self) -> EventFormat:
        """The object that answers for its format."""
        return FORMATS[self.format]

    @property
    def variant(self) -> str:
        return ruleset_text(self.ruleset, self.ruleset_name)

    @property
    def rules(self) -> Rules:
        return Rules.from_keys(self.keys)

    @property
    def repeat(self) -> str | None:
        return (self.series and self.series.repeat) or None

    @property
    def is_online(self) -> bool:
        return self.venue == Venue.ONLINE

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def has_rounds(self) -> bool:
        """Whether it is played round by round, and not for a fixed time."""
        return self.kind.has_rounds

    @property
    def ends_at(self) -> datetime | None:
        start = self.started_at or self.starts_at
        return None if self.has_rounds or not start else start + timedelta(minutes=self.minutes)

    @property
    def check_in_at(self) -> datetime | None:
        if self.starts_at is None or not self.check_in_minutes:
            return None
        return self.starts_at - timedelta(minutes=self.check_in_minutes)

    def shares_deals_with(self, entry: "Entry") -> bool:
        """Whether the entry plays twins of the common deals, and not unrelated ones.

        Where deals last, anybody could enter as a guest to learn them, and then log in.
        """
        is_unknown = entry.user is not None and entry.user.is_guest and not entry.secret
        return not (is_unknown and self.kind.has_lasting_deals)

    def is_organised_by(self, user: User | None) -> bool:
        return user is not None and self.organisers.filter(pk=user.pk).exists()

    def log(self, what: str, before: object = "", after: object = "", **params: object) -> None:
        """Adds a line to the log, unless the change is a player's own.

        `what` is a `Logged` code, and the other arguments are JSON, with people as ids. Any other
        text is stored as it is, and never translated.
        """
        if self.actor is not None and not self.is_organised_by(self.actor):
            return
        if isinstance(what, Logged):
            sides = {"before": before, "after": after}
            params |= {side: value for side, value in sides.items() if value != ""}
            self.actions.create(user=self.actor, code=what, params=params)
        else:
            self.actions.create(user=self.actor, what=what, before=str(before), after=str(after))


class EntryStatus(models.TextChoices):
    ENTERED = "entered"
    WAITING = "waiting", "On the waiting list"
    WITHDRAWN = "withdrawn"


class WithdrawnBy(models.TextChoices):
    ORGANISER = "organiser"
    ABSENCE = "absence"


class EntryQuerySet(models.QuerySet["Entry"]):
    def of(self, user: User) -> Self:
        """The user's own entries, and those by name that an organiser has said are theirs."""
        return self.filter(models.Q(user=user) | models.Q(player=f"{ACCOUNT_PREFIX}{user.pk}"))


class Entry(models.Model):
    """A participant in an event. One that an organiser entered by name may have no user."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    user = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="entries", db_index=False
    )
    name = models.CharField(max_length=ENTRY_NAME_LENGTH)
    secret = models.CharField(max_length=16, blank=True, help_text="If an organiser gave the name.")
    # A shorter way to the secret link, which can be typed.
    slip_key = models.CharField(max_length=typed_keys.LENGTH, blank=True, default="")
    by_organiser = models.BooleanField(default=False, help_text="They did not enter themselves.")
    # The same for one person in every event: see `tournaments.player_ids`.
    player = models.CharField(max_length=PLAYER_ID_LENGTH, default=new_player_id, editable=False)
    seed = models.PositiveIntegerField()
    status = models.CharField(max_length=9, choices=EntryStatus, default=EntryStatus.ENTERED)
    withdrawn_by = models.CharField(max_length=9, choices=WithdrawnBy, blank=True)
    checked_in = models.BooleanField(default=False)
    paused = models.BooleanField(default=False, help_text="In an arena.")
    asked_bye = models.FloatField(null=True, help_text="Its points, for the next round.")
    back_after = models.PositiveSmallIntegerField(
        default=0, help_text="Earlier absences are forgiven."
    )
    rank = models.PositiveSmallIntegerField(null=True, help_text="Once the event is finished.")

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["seed", "id"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["user", "tournament"], name="one_entry_each"),
            models.UniqueConstraint(fields=["player", "tournament"], name="one_entry_a_player"),
            models.UniqueConstraint(
                fields=["slip_key"], name="slip_once", condition=~models.Q(slip_key="")
            ),
        ]

    def __str__(self) -> str:
        return self.shown_name

    @property
    def shown_name(self) -> str:
        return player_name(self.name)

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def mention(self) -> str:
        """Stands for the entry in a line of text for the log, which shows its name instead."""
        return f"[entry {self.pk}]"

    @property
    def seat_path(self) -> str:
        return reverse("take_seat", args=[self.tournament_id, self.secret])

    @property
    def slip_path(self) -> str:
        return reverse("slip", args=[typed_keys.in_groups(self.slip_key)])

    @property
    def is_active(self) -> bool:
        return self.status == EntryStatus.ENTERED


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


class Action(models.Model):
    """A line of an event's log. Read it through `tournaments.log.sentences.with_names`."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="actions")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    code = models.CharField(max_length=40, blank=True)
    params = models.JSONField(default=dict)
    # The line as English text, if it has no code. Release 0.1.0 stored all lines so.
    what = models.TextField()
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.what or self.code

    @property
    def who(self) -> str:
        if self.user is None:
            return "Tercet"
        return player_name(DELETED_NAME) if self.user.is_deleted else self.user.name
