from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from config.common.compact_json import CompactJSONField
from games.models import Game, Review


class Kind(models.TextChoices):
    TOO_FAST = "too_fast", _("Faster than people play")
    EVEN_TIMES = "even_times", _("Times that hardly vary")
    ONE_OPPONENT = "one_opponent", _("A rating won from one opponent")
    SECOND_LOOK = "second_look", _("A second look at a daily challenge")


class Ruling(models.TextChoices):
    CLEAR = "clear"
    VOID = "void"


class SuspicionQuerySet(models.QuerySet["Suspicion"]):
    def undecided(self) -> Self:
        """A game that was voided or cleared in the admin needs no second decision."""
        is_settled = models.Q(game__voided=True) | models.Q(
            kind=Kind.TOO_FAST, game__review=Review.CLEARED
        )
        return self.filter(ruling="").exclude(is_settled)


class Suspicion(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="suspicions", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    # It is about one game, or else about the games against `other` on a ladder.
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    ladder = models.SlugField(max_length=60, blank=True, db_index=False)
    other = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    evidence = CompactJSONField(help_text="Figures, which depend on the kind.")
    at = models.DateTimeField(default=timezone.now)

    ruling = models.CharField(max_length=5, choices=Ruling, blank=True)
    ruled_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    ruled_at = models.DateTimeField(null=True)

    objects = SuspicionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "kind", "game"], name="one_suspicion_a_game"),
            models.UniqueConstraint(
                fields=["user", "ladder", "other"],
                condition=models.Q(game=None, ruling=""),
                name="one_open_suspicion_a_pair",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} of user {self.user_id}"

    @property
    def other_if_known(self) -> User | None:
        return None if self.other is None or self.other.is_deleted else self.other
