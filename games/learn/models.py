from django.db import models

from accounts.models import User


class Drill(models.Model):
    """One run of an exercise: table after table, against the server's clock."""

    user = models.ForeignKey(User, models.CASCADE, related_name="drills")
    kind = models.CharField(max_length=70, help_text="See `games.learn.exercises`.")
    table = models.JSONField(help_text="The one that is being looked at.")
    shown_at = models.DateTimeField()
    times_ms = models.JSONField(default=list, help_text="For each table so far.")
    wrong = models.PositiveIntegerField(default=0)
    score = models.PositiveIntegerField(null=True, help_text="So far, in its exercise's measure.")
    ends_at = models.DateTimeField(null=True, help_text="If it has a time limit.")
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Drill of {self.kind}"

    @property
    def set_ms(self) -> int:
        return int(sum(self.times_ms)) // max(1, len(self.times_ms))


class FinishedTutorial(models.Model):
    """When somebody last reached the end of a ruleset's tutorial."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tutorials", db_index=False)
    ruleset = models.SlugField(max_length=60, db_index=False)
    finished_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "ruleset"], name="one_finish_each")]

    def __str__(self) -> str:
        return f"Tutorial of {self.ruleset}"
