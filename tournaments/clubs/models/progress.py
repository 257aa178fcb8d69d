from django.db import models

from games.history.models import Result


class Study(models.Model):
    """What one game says of one pupil, so that no page of progress has to read its moves."""

    result = models.OneToOneField(Result, models.CASCADE, primary_key=True, related_name="study")
    week = models.DateField(help_text="Its Monday.")
    # Times are compared only between games that agree in both of these.
    difficulty = models.CharField(max_length=16, help_text="A digest of the rules that matter.")
    alone = models.BooleanField()

    timed = models.PositiveIntegerField(help_text="The sets that were found without a hint.")
    timed_ms = models.BigIntegerField()
    squares = models.FloatField(help_text="The sum of their times squared, for the variance.")

    wrong = models.PositiveIntegerField(help_text="Claims only: a face-down miss is no mistake.")
    # The wrong claims that failed in each property. One claim can fail in several.
    color = models.PositiveIntegerField(default=0)
    shape = models.PositiveIntegerField(default=0)
    shading = models.PositiveIntegerField(default=0)
    number = models.PositiveIntegerField(default=0)
    orientation = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Study of result {self.result_id}"
