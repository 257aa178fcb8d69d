from typing import Final, Self

from django.db import models
from django.urls import reverse

from accounts.names import validate_printable
from games.models import GAME_ID_LENGTH
from tournaments.clubs.models.clubs import Club, Member
from tournaments.models import PLAYER_ID_LENGTH, new_id

SEASON_NAME_LENGTH: Final = 80


class SeasonQuerySet(models.QuerySet["Season"]):
    def open(self) -> Self:
        return self.filter(closed_at=None)

    def current(self) -> "Season | None":
        """The newest that is open."""
        return self.open().first()


class Season(models.Model):
    """Events of a club that add up. Its table is never stored: it follows from their results."""

    id = models.CharField(
        primary_key=True, max_length=GAME_ID_LENGTH, default=new_id, editable=False
    )
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=SEASON_NAME_LENGTH, validators=[validate_printable])
    points = models.JSONField(help_text="For first place, second place and so on.")
    best = models.PositiveSmallIntegerField(
        null=True, help_text="How many of a player's events count, if not all."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True)

    objects = SeasonQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.club_id, self.id])


class Claim(models.Model):
    """A member says that they are a player who has no account. It lasts until it is answered."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="claims", db_index=False)
    player = models.CharField(max_length=PLAYER_ID_LENGTH)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "player"], name="claimed_once")]

    def __str__(self) -> str:
        return f"Member {self.member_id} claims {self.player}"
