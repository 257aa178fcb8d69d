from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, Final, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from accounts.models import User
from accounts.names import validate_printable
from games.models import GAME_ID_LENGTH
from games.rules.ruleset import Rules
from games.titles import ruleset_text
from tournaments.formats.base import EventFormat
from tournaments.formats.registry import DEFAULT_FORMAT, FORMATS
from tournaments.log.codes import Logged
from tournaments.models.entries import Entry, EntryStatus
from tournaments.models.ids import new_code, new_id
from tournaments.repeats.models import Series

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from tournaments.formats.tables import Table as PairedTable
    from tournaments.outlook import Outlook

MOST_ENTRIES: Final = 2048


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

    def shares_deals_with(self, entry: Entry) -> bool:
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
