from typing import Final, Self

from django.db import models
from django.urls import reverse

from accounts.models import User, name_key
from config.common import typed_keys
from games.sentences.players import player_name
from tournaments.models.ids import ACCOUNT_PREFIX, PLAYER_ID_LENGTH, new_player_id

ENTRY_NAME_LENGTH: Final = 60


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

    tournament = models.ForeignKey("tournaments.Tournament", models.CASCADE, related_name="entries")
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
