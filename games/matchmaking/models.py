from typing import Self

from django.db import models
from django.utils import timezone

from accounts.models import User
from accounts.social.models import Block
from games.models import Game, Ruleset


class ChallengeStatus(models.TextChoices):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


def from_somebody_blocked() -> models.Exists:
    """The recipient never sees such a challenge. To its sender it is one that nobody answers."""
    recipient, sender = models.OuterRef("recipient"), models.OuterRef("sender")
    return models.Exists(Block.objects.filter(blocker=recipient, blocked=sender))


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def open(self) -> Self:
        return self.filter(answer="", ends_at__gt=timezone.now())

    def visible_to(self, user: User) -> Self:
        own = models.Q(sender=user) | models.Q(~from_somebody_blocked(), recipient=user)
        return self.filter(own).select_related("sender", "recipient", "ruleset").order_by("-id")

    def end(self, answer: ChallengeStatus) -> None:
        self.open().update(answer=answer, ends_at=timezone.now())


class Challenge(models.Model):
    """One player's offer of a game to another. The daily's challenges are `games.daily`'s."""

    sender = models.ForeignKey(User, models.CASCADE, related_name="challenges_sent")
    recipient = models.ForeignKey(User, models.CASCADE, related_name="challenges_received")
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="+")
    rated = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    ends_at = models.DateTimeField(db_index=True, help_text="When it will lapse, or when it ended.")
    # One that runs out of time stays blank, so it lapses whether or not the server is running.
    answer = models.CharField(max_length=10, choices=ChallengeStatus, blank=True)
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="+")
    dismissed = models.BooleanField(default=False, help_text="The sender has seen how it ended.")

    objects = ChallengeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.sender_id} challenges {self.recipient_id}"

    @property
    def status(self) -> ChallengeStatus:
        if self.answer:
            return ChallengeStatus(self.answer)
        return ChallengeStatus.OPEN if self.ends_at > timezone.now() else ChallengeStatus.LAPSED


class QueuePlace(models.Model):
    """Somebody who waits in a ladder's queue."""

    user = models.ForeignKey(User, models.CASCADE, related_name="queue_places", db_index=False)
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="+", db_index=False)
    joined_at = models.DateTimeField(auto_now_add=True)
    asked_at = models.DateTimeField()
    in_browser = models.BooleanField(help_text="If so, any open page of theirs keeps the place.")
    page_seen_at = models.DateTimeField(null=True, help_text="Since they last asked.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "ruleset"], name="queue_once_each")]

    def __str__(self) -> str:
        return f"{self.user_id} waits since {self.joined_at}"


class Pairing(models.Model):
    """Marks a game as one that the queue made."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return self.game_id
