from django.db import models

from tournaments.clubs.models.clubs import Club


class Task(models.TextChoices):
    TUTORIAL = "tutorial"
    DRILL = "drill"
    DAILY = "daily"


class Assignment(models.Model):
    """Practice that a teacher has set. Who did it is read from the pupils' own records."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="assignments")
    task = models.CharField(max_length=8, choices=Task)
    drill = models.CharField(max_length=70, blank=True, help_text="Its slug, if the task is one.")
    set_at = models.DateTimeField(auto_now_add=True)
    due = models.DateField(null=True)

    def __str__(self) -> str:
        return f"{self.drill or self.task} for {self.club_id}"
