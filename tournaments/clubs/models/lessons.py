from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Game
from tournaments.clubs.models.clubs import Club


class Seating(models.TextChoices):
    RANDOM = "random", _("At random")
    # Translators: A way to seat pupils: those who find sets about as quickly sit together.
    STRENGTH = "strength", _("By similar strength")


class Lesson(models.Model):
    """Rounds of games that a teacher runs. The choices are those of its latest round."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="lessons")
    round = models.PositiveSmallIntegerField(default=0)
    ruleset = models.SlugField(max_length=60, db_index=False)
    rules = models.JSONField(default=dict, help_text="House rules.")
    table_size = models.PositiveSmallIntegerField()
    seating = models.CharField(max_length=8, choices=Seating, default=Seating.RANDOM)
    hide_scores = models.BooleanField(default=False)
    even_out = models.BooleanField(default=False, help_text="Whether handicaps are worked out.")
    # Both by user id: what the teacher chose by hand.
    handicaps = models.JSONField(default=dict)
    table_numbers = models.JSONField(default=dict)
    started_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(ended_at=None), name="one_lesson_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Lesson {self.pk} of {self.club_id}"

    @property
    def current_tables(self) -> models.QuerySet["LessonTable"]:
        return self.tables.filter(round=self.round).order_by("number")


class LessonTable(models.Model):
    """Who sits at it is in its game's seats, and nowhere else."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="tables", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    game = models.OneToOneField(Game, models.CASCADE, related_name="lesson_table")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["lesson", "round", "number"], name="lesson_table_once")
        ]

    def __str__(self) -> str:
        return f"Table {self.number} of round {self.round} of lesson {self.lesson_id}"
