import datetime
from typing import Self

from django.db import models
from django.urls import reverse

from accounts import privacy
from accounts.models import User
from games.daily import days
from games.models import Game
from games.rules.cards import Card
from games.rules.matching import find_sets
from games.rules.ruleset import Rules
from games.titles import daily_title, ruleset_text


class Challenge(models.Model):
    """One day's deal of one ruleset.

    Nobody sees this deck until the day closes. A ranked attempt gets a twin: a deck with the same
    sets in other cards, so that answers cannot be passed on.
    """

    date = models.DateField()
    number = models.PositiveIntegerField(help_text="The site's first day is 1.")
    ruleset = models.SlugField(max_length=60, db_index=False)
    ruleset_name = models.CharField(max_length=60)
    keys = models.JSONField()
    deck = models.TextField()
    closed = models.BooleanField(default=False)
    unsealed = models.BooleanField(default=False, help_text="Its attempts are.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "ruleset"], name="one_each_day")]

    def __str__(self) -> str:
        return f"{self.ruleset_name} #{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.ruleset, self.date])

    @property
    def variant(self) -> str:
        return ruleset_text(self.ruleset, self.ruleset_name)

    @property
    def title(self) -> str:
        return daily_title(self.variant, self.number)

    @property
    def rules(self) -> Rules:
        return Rules.from_keys(self.keys)

    @property
    def is_today(self) -> bool:
        return self.date == days.today() and not self.closed

    @property
    def ends_at(self) -> datetime.datetime:
        """When the next day's challenge comes."""
        return days.ends_at(self.date)

    @property
    def closes_at(self) -> datetime.datetime:
        return days.closes_at(self.date)

    @property
    def table(self) -> list[Card] | None:
        """The opening cards, or None until the day has closed. Pages and the API read only this."""
        return self.deck.split()[: self.rules.table] if self.closed else None

    @property
    def solutions(self) -> list[list[Card]] | None:
        """Only a puzzle of one table has any."""
        if self.table is None or self.rules.play != "puzzle" or self.rules.tables > 1:
            return None
        return sorted(map(sorted, find_sets(self.rules, self.table)))


class Kind(models.TextChoices):
    RANKED = "ranked"
    GUEST = "guest"
    ARCHIVE = "archive"

    def title_for(self, challenge: Challenge) -> str:
        """As it is stored with the game. `games.titles` reads it back to translate it."""
        return f"{challenge}{'' if self is Kind.RANKED else f' ({self})'}"


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def ranked(self, classroom: str = "") -> Self:
        """The attempts that are in the public ranking, or else in a class's, the best first."""
        fair = self.filter(kind=Kind.RANKED, order__isnull=False, hinted=False, counts=True)
        return privacy.ranked_among(fair, classroom).order_by("order", "id")


class Attempt(models.Model):
    challenge = models.ForeignKey(
        Challenge, models.PROTECT, related_name="attempts", db_index=False
    )
    user = models.ForeignKey(User, models.CASCADE, related_name="attempts", db_index=False)
    game = models.OneToOneField(Game, models.CASCADE, related_name="attempt")
    kind = models.CharField(max_length=7, choices=Kind)
    originals = models.TextField(blank=True, help_text="What each opening card is the twin of.")

    is_over = models.BooleanField(default=False)
    hinted = models.BooleanField(default=False)
    counts = models.BooleanField(default=True, help_text="Neither voided nor flagged.")
    # The result, if it was played to its end in time. See `games.rules.solo`.
    order = models.BigIntegerField(null=True)
    measure = models.CharField(max_length=5, blank=True)
    score = models.IntegerField(null=True)
    time_ms = models.BigIntegerField(null=True)
    turns = models.PositiveIntegerField(null=True)
    last_set = models.CharField(
        max_length=40, blank=True, help_text="In the challenge's own cards."
    )

    time_zone = models.CharField(
        max_length=64,
        blank=True,
        db_default="",
        default="",
        help_text="The player's, at its start.",
    )
    earlier_game = models.CharField(
        max_length=8,
        blank=True,
        db_default="",
        default="",
        help_text="Another account's attempt at this challenge, dealt to the same browser.",
    )

    # Not stored: `add_ranks` sets it on the rows of a page.
    rank: int | None = None

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["challenge", "user"], condition=models.Q(kind="ranked"), name="one_attempt"
            ),
        ]
        indexes = [
            # It has every column that counting a rank needs, so the table is not read.
            models.Index(
                fields=["challenge", "order", "id", "user", "kind", "hinted", "counts"],
                name="attempt_ranking",
            ),
            models.Index(fields=["user", "challenge"], name="attempt_by_user"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} attempt {self.game_id}"

    @property
    def is_finished(self) -> bool:
        return self.order is not None

    @property
    def is_ranked(self) -> bool:
        is_fair = self.kind == Kind.RANKED and self.is_finished and self.counts and not self.hinted
        return is_fair and not (self.user.is_pupil or self.user.is_automated)
