import string
from collections.abc import Mapping
from typing import Any, Self

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import NAME_LENGTH, User
from accounts.names import validate_printable
from config.common.compact_json import CompactJSONField
from games.rules.errors import RulesError
from games.rules.ruleset import Rules
from games.rules.state import Status
from games.rules.validation import clean_keys, validate_rules
from games.sentences.players import DELETED_NAME as DELETED_NAME
from games.sentences.players import player_name
from games.titles import game_title, ruleset_text

GAME_ID_LENGTH = 8
COMMAND_ID_LENGTH = 64


class RulesetQuerySet(models.QuerySet["Ruleset"]):
    def listed_for(self, user: User | None) -> Self:
        """A private ruleset is listed only for its owner, and open to anybody with its link."""
        return self.filter(
            models.Q(public=True) | models.Q(owner=user) if user else models.Q(public=True)
        )


class Ruleset(models.Model):
    slug = models.SlugField(unique=True, max_length=60, editable=False)
    name = models.CharField(max_length=60, validators=[validate_printable])
    description = models.CharField(max_length=300, blank=True, validators=[validate_printable])
    keys = models.JSONField(default=dict, blank=True, help_text='Such as {"table": 15}.')
    position = models.PositiveSmallIntegerField(default=1000, help_text="Lowest is listed first.")
    built_in = models.BooleanField(default=False, editable=False)
    public = models.BooleanField(default=False, help_text="Listed in the catalogue.")
    owner = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="rulesets")

    objects = RulesetQuerySet.as_manager()

    class Meta:
        ordering = ["position", "-id"]

    def __str__(self) -> str:
        return self.shown_name

    def save(self, **kwargs: Any) -> None:
        if not self.slug:
            # The random part keeps it apart from every built-in slug, and hard to guess.
            stem = slugify(self.name)[:40].strip("-_") or "ruleset"
            self.slug = f"{stem}-{get_random_string(10, string.ascii_lowercase + string.digits)}"
        super().save(**kwargs)

    def get_absolute_url(self) -> str:
        return reverse("ruleset", args=[self.slug])

    def clean(self) -> None:
        if not isinstance(self.keys, dict):
            fault = _("Must be a JSON object, such as %(example)s.") % {"example": '{"table": 15}'}
            raise ValidationError({"keys": fault})
        try:
            self.set_keys(self.keys)
        except RulesError as error:
            raise ValidationError(
                {"keys": [f"{k}: {why}" for k, why in error.fields.items()]}
            ) from None

    def set_keys(self, keys: Mapping[str, Any]) -> None:
        """Store the keys in their tidy form, or raise `RulesError` if they cannot work."""
        validate_rules(keys)
        self.keys = clean_keys(keys)

    def is_owned_by(self, user: User | None) -> bool:
        return user is not None and self.owner_id == user.pk

    @property
    def shown_name(self) -> str:
        return ruleset_text(self.slug, self.name)

    @property
    def shown_description(self) -> str:
        return ruleset_text(self.slug, self.description)

    @property
    def rules(self) -> Rules:
        return Rules.from_keys(self.keys)


class Review(models.TextChoices):
    FLAGGED = "flagged", gettext_lazy("Flagged for speed")
    CLEARED = "cleared", pgettext_lazy("a flagged game", "Cleared")


class GameQuerySet(models.QuerySet["Game"]):
    def of_tournament(self, event_id: str) -> Self:
        # The second term lets SQLite use the partial index.
        return self.filter(tournament=event_id).exclude(tournament="")

    def counting(self) -> Self:
        """The games that count for ratings and rankings: neither voided nor flagged."""
        return self.filter(voided=False).exclude(review=Review.FLAGGED)


class Game(models.Model):
    """A stored game. `games.play.store` loads it for the rules; `games.play.write` changes it."""

    id = models.CharField(primary_key=True, max_length=GAME_ID_LENGTH, editable=False)

    # Copies, not a foreign key: nothing that happens to a ruleset may change a game.
    ruleset = models.SlugField(max_length=60, db_index=False)
    ruleset_name = models.CharField(max_length=60)
    rules = models.JSONField()
    deck = models.TextField(help_text="The whole pack in dealing order. Secret until published.")
    house_rules = models.BooleanField(default=False)
    private = models.BooleanField(default=False)
    rated_asked = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    party = models.CharField(max_length=150, blank=True, help_text="If rated: its day and players.")
    voided = models.BooleanField(default=False)
    review = models.CharField(max_length=7, choices=Review, blank=True)
    sealed = models.BooleanField(default=False)
    daily = models.CharField(max_length=10, blank=True, help_text="The challenge's date.")
    tournament = models.CharField(max_length=GAME_ID_LENGTH, blank=True)
    practice = models.BooleanField(default=False)
    classroom = models.CharField(
        max_length=GAME_ID_LENGTH,
        blank=True,
        db_default="",
        default="",
        help_text="The id of the class outside which it does not exist.",
    )
    lesson = models.BooleanField(default=False, db_default=False)
    scores_hidden = models.BooleanField(default=False, db_default=False)
    viewers = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        related_name="+",
        blank=True,
        help_text="Who may watch while it is sealed, besides its players.",
    )
    keeper = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="kept_games",
        help_text="In pass and play, whose device it is.",
    )
    previous = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="next"
    )

    state = CompactJSONField()
    # As jsonb it is long enough for PostgreSQL to compress it, and ends up smaller than text.
    board = models.JSONField(null=True)

    # These follow from the state, and are columns so that they can be searched.
    status = models.CharField(max_length=10, choices=[(s.value, s.title()) for s in Status])
    seq = models.PositiveIntegerField()
    deadline = models.DateTimeField(null=True, help_text="When the clock next acts.")
    changed_at = models.DateTimeField()

    created_at = models.DateTimeField(auto_now_add=True)
    published_at = models.DateTimeField(null=True, help_text="When it was over and unsealed.")

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["tournament"], name="game_tournament", condition=~models.Q(tournament="")
            ),
            models.Index(fields=["party"], name="game_party", condition=~models.Q(party="")),
            models.Index(
                fields=["deadline"],
                name="game_deadline",
                condition=models.Q(deadline__isnull=False),
            ),
            models.Index(
                fields=["published_at", "id"],
                name="game_published",
                condition=models.Q(published_at__isnull=False),
            ),
            models.Index(
                fields=["ruleset", "published_at", "id"],
                name="game_published_by_ruleset",
                condition=models.Q(published_at__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.ruleset_name} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @property
    def title(self) -> str:
        return game_title(self.ruleset, self.ruleset_name, self.tournament)


class FlaggedGame(Game):
    """Gives the moderators' queue its own place in the admin."""

    class Meta:
        proxy = True


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    name = models.CharField(
        max_length=NAME_LENGTH, blank=True, help_text="A bot's, or in pass and play."
    )
    # Set when the game ends.
    score = models.IntegerField(null=True)
    rank = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="seat_number"),
            models.UniqueConstraint(fields=["user", "game"], name="seat_once_each"),
        ]
        indexes = [
            models.Index(
                fields=["user"], name="seat_in_use", condition=models.Q(score__isnull=True)
            )
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.game_id}"

    @property
    def shown_name(self) -> str:
        if self.user and not self.user.is_deleted:
            return self.user.name
        return player_name(self.name or DELETED_NAME)


class Move(models.Model):
    """A change to a game, and the receipt that answers its command when that is sent again.

    Changes before the deal have no `at_ms`, and are no part of the record.
    """

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    seq = models.PositiveIntegerField()
    at_ms = models.BigIntegerField(null=True, help_text="Since the deal.")
    seat = models.PositiveSmallIntegerField(null=True)
    type = models.CharField(max_length=20)
    fields = CompactJSONField(help_text="The command's own, such as a claim's cards.")
    outcome = models.CharField(max_length=10)

    # A plain number: receipts are never looked up by user, and an index would cost every move.
    sender_id = models.BigIntegerField(null=True)
    command_id = models.CharField(max_length=COMMAND_ID_LENGTH, blank=True)
    code = models.CharField(max_length=40, blank=True)
    # A sentence's code and parameters. Read it with `games.sentences.sentence.from_stored`.
    detail = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "command_id", "sender_id"], name="move_once_each_command"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.type} at {self.seq} of {self.game_id}"
