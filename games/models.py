from django.conf import settings
from django.db import models
from django.urls import reverse

from games.rules.ruleset import Rules
from games.rules.state import Status

GAME_ID_LENGTH = 8
COMMAND_ID_LENGTH = 64


class Ruleset(models.Model):
    slug = models.SlugField(unique=True, max_length=60)
    name = models.CharField(max_length=60)
    description = models.CharField(max_length=300, blank=True)
    keys = models.JSONField(default=dict, blank=True, help_text="Those that differ from default.")
    position = models.PositiveSmallIntegerField(default=1000, help_text="Lowest is listed first.")

    class Meta:
        ordering = ["position", "slug"]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return Rules.from_keys(self.keys)


class Game(models.Model):
    """Changed only by `games.write`, and read only through `games.store`."""

    id = models.CharField(primary_key=True, max_length=GAME_ID_LENGTH, editable=False)

    # Copies, not a foreign key: nothing that happens to a ruleset may change a game.
    ruleset = models.SlugField(max_length=60, db_index=False)
    ruleset_name = models.CharField(max_length=60)
    rules = models.JSONField()
    deck = models.TextField(help_text="The whole pack in dealing order. Secret until published.")
    house_rules = models.BooleanField(default=False)
    private = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    sealed = models.BooleanField(default=False)
    viewers = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        related_name="+",
        blank=True,
        help_text="Who may watch while it is sealed, besides its players.",
    )
    previous = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="next"
    )

    state = models.JSONField()
    board = models.JSONField(null=True)

    # These follow from the state, and are columns so that they can be searched.
    status = models.CharField(max_length=10, choices=[(s.value, s.title()) for s in Status])
    seq = models.PositiveIntegerField()
    deadline = models.DateTimeField(null=True, help_text="When the clock next acts.")
    changed_at = models.DateTimeField()

    created_at = models.DateTimeField(auto_now_add=True)
    published_at = models.DateTimeField(null=True, help_text="When it was over and unsealed.")

    class Meta:
        indexes = [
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
        ]

    def __str__(self) -> str:
        return f"{self.ruleset_name} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    # Set when the game ends.
    score = models.IntegerField(null=True)
    rank = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="seat_number"),
            models.UniqueConstraint(fields=["user", "game"], name="seat_once_each"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.game_id}"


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
    fields = models.JSONField(help_text="The command's own, such as a claim's cards.")
    outcome = models.CharField(max_length=10)

    # A plain number: receipts are never looked up by user, and an index would cost every move.
    sender_id = models.BigIntegerField(null=True)
    command_id = models.CharField(max_length=COMMAND_ID_LENGTH, blank=True)
    code = models.CharField(max_length=40, blank=True)
    detail = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "command_id", "sender_id"], name="move_once_each_command"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.type} at {self.seq} of {self.game_id}"
