from django.db import models

from accounts.models import User


class Drill(models.Model):
    """A few tables, each with one set of one kind, against the server's clock."""

    user = models.ForeignKey(User, models.CASCADE, related_name="drills")
    kind = models.CharField(max_length=4, help_text="See `games.learn.kinds`.")
    table = models.JSONField(help_text="The one that is being looked at.")
    shown_at = models.DateTimeField()
    times_ms = models.JSONField(default=list, help_text="For each table so far.")
    wrong = models.PositiveIntegerField(default=0)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Drill of {self.kind}"

    @property
    def set_ms(self) -> int:
        return int(sum(self.times_ms)) // max(1, len(self.times_ms))
