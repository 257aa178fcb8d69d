from typing import Final, Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.models import User

TEXT_LENGTH: Final = 300
REASON_LENGTH: Final = 500
PLACE_LENGTH: Final = 40
MESSAGES_KEPT_DAYS: Final = 30
DECISIONS_KEPT_DAYS: Final = 365


class Preset(models.TextChoices):
    HELLO = "hello", pgettext_lazy("chat", "Hello!")
    GOOD_LUCK = "good_luck", pgettext_lazy("chat", "Good luck!")
    GOOD_GAME = "good_game", pgettext_lazy("chat", "Good game!")
    WELL_PLAYED = "well_played", pgettext_lazy("chat", "Well played!")
    THANKS = "thanks", pgettext_lazy("chat", "Thanks!")
    ONE_MORE = "one_more", pgettext_lazy("chat", "One more?")
    BYE = "bye", pgettext_lazy("chat", "Bye!")


class MessageQuerySet(models.QuerySet["Message"]):
    def on_show(self) -> Self:
        """Newest first. `accounts.chat.access` decides which of them one reader sees."""
        shown = self.filter(is_deleted=False, author__is_active=True)
        if settings.CHAT != "on":
            shown = shown.exclude(preset="")
        return shown.select_related("author").order_by("-id")


class Message(models.Model):
    place = models.CharField(max_length=PLACE_LENGTH, help_text="Such as game.k3Vq8xT2.")
    author = models.ForeignKey(User, models.CASCADE, related_name="chat_messages")
    # A message has one of these two.
    text = models.CharField(max_length=TEXT_LENGTH, blank=True)
    preset = models.CharField(max_length=20, blank=True)
    by_watcher = models.BooleanField(default=False, help_text="Said while the game was on.")
    is_deleted = models.BooleanField(default=False, help_text="Only staff still see it.")
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    objects = MessageQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["place", "id"], name="message_by_place")]

    def __str__(self) -> str:
        return self.shown_text

    @property
    def shown_text(self) -> str:
        return str(Preset(self.preset).label) if self.preset else self.text


class Report(models.Model):
    reporter = models.ForeignKey(User, models.CASCADE, related_name="reports_made")
    accused = models.ForeignKey(User, models.CASCADE, related_name="reports_received")
    reason = models.CharField(max_length=REASON_LENGTH)
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="reports")
    place = models.CharField(max_length=PLACE_LENGTH, blank=True)
    is_open = models.BooleanField(default=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(fields=["id"], name="report_open", condition=models.Q(is_open=True))
        ]

    def __str__(self) -> str:
        return f"{self.reporter_id} reports {self.accused_id}"


class Measure(models.TextChoices):
    DISMISS = "dismiss", pgettext_lazy("moderation log", "Report dismissed")
    DELETE = "delete", pgettext_lazy("moderation log", "Message deleted")
    MUTE = "mute", pgettext_lazy("moderation log", "Muted")
    UNMUTE = "unmute", pgettext_lazy("moderation log", "Mute lifted")
    BAN = "ban", pgettext_lazy("moderation log", "Banned")


class DecisionQuerySet(models.QuerySet["Decision"]):
    def mutes_in_force(self) -> Self:
        return self.filter(measure=Measure.MUTE, until__gt=timezone.now())


class Decision(models.Model):
    """A line of the moderation log. A mute is nothing more than its line."""

    moderator = models.ForeignKey(User, models.SET_NULL, null=True, related_name="decisions_made")
    user = models.ForeignKey(User, models.CASCADE, related_name="decisions")
    measure = models.CharField(max_length=10)
    place = models.CharField(max_length=PLACE_LENGTH, blank=True, help_text="Empty: everywhere.")
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="+")
    until = models.DateTimeField(null=True)
    at = models.DateTimeField(auto_now_add=True)

    objects = DecisionQuerySet.as_manager()

    def __str__(self) -> str:
        return str(Measure(self.measure).label)

    @property
    def is_in_force(self) -> bool:
        return self.until is not None and self.until > timezone.now()
