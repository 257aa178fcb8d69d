from typing import Self

import msgspec
from django.db import models

from accounts import privacy
from accounts.models import User
from config.common.compact_json import CompactJSONField
from games.models import Game
from games.ratings.formula import Skill
from games.ratings.shares import Working


class RatingModel(models.TextChoices):
    PLACES = "places", "places"
    SHARES = "shares", "shares"


class RatedGame(models.Model):
    """A game's place in its ladder's order, which is the order in which the games ended."""

    game = models.OneToOneField(Game, models.PROTECT, related_name="rated_game")
    ladder = models.SlugField(max_length=60, db_index=False)
    # The default is for the rows of releases that knew no other model.
    model = models.CharField(max_length=10, choices=RatingModel, db_default=RatingModel.PLACES)

    def __str__(self) -> str:
        return self.game_id


class Replay(models.Model):
    """Work that is left: the ladder's ratings must be worked out again from this game on."""

    start = models.OneToOneField(RatedGame, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"From rated game {self.pk}"


class StoredSkill(models.Model):
    ladder = models.SlugField(max_length=60, db_index=False)
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField()
    rating = models.IntegerField()

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.games)

    @property
    def provisional(self) -> bool:
        return self.skill.provisional

    @property
    def margin(self) -> int:
        return self.skill.margin


class RatingChange(StoredSkill):
    """A player's skill after one game."""

    user = models.ForeignKey(User, models.CASCADE, related_name="rating_changes", db_index=False)
    rated_game = models.ForeignKey(RatedGame, models.CASCADE, related_name="changes")
    change = models.IntegerField()
    at = models.DateTimeField()
    stored_working = CompactJSONField(null=True, help_text="Null if rated on places.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "ladder", "rated_game"], name="rated_once"),
        ]
        indexes = [models.Index(fields=["user", "ladder", "at"], name="rating_at_a_time")]

    def __str__(self) -> str:
        return f"{self.change:+} to {self.rating}"

    @property
    def working(self) -> Working | None:
        return msgspec.convert(self.stored_working, Working) if self.stored_working else None


class RatingQuerySet(models.QuerySet["Rating"]):
    def table(self, ladder: str) -> Self:
        """A ladder's ranking: the ranked players by rating, and then those not ranked yet."""
        shown = privacy.ranked_among(self.filter(ladder=ladder))
        return shown.select_related("user").order_by("-ranked", "-rating", "id")


class Rating(StoredSkill):
    """A player's skill now."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings", db_index=False)
    opponents = models.PositiveSmallIntegerField(help_text="Counted only as far as it matters.")
    ranked = models.BooleanField()

    # Not stored: `add_ranks` sets it on the rows of a page.
    rank: int | None = None

    objects = RatingQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "ladder"], name="one_rating_each")]
        indexes = [
            models.Index(fields=["ladder", "-ranked", "-rating", "id", "user"], name="rating_table")
        ]

    def __str__(self) -> str:
        return f"{self.rating} in {self.ladder}"
