from django.db import models

from tournaments.clubs.models.clubs import Member


class Card(models.Model):
    """A pupil's login card. Without the site's secret key, neither column gives its key away."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="card")
    # The key is worked out from this, so that a card can be printed again.
    seed = models.CharField(max_length=32, editable=False)
    # Finds the card whose key has been typed.
    digest = models.CharField(max_length=64, unique=True, editable=False)

    def __str__(self) -> str:
        return f"card of member {self.member_id}"
