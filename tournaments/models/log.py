from django.db import models

from accounts.models import User
from games.models import DELETED_NAME
from games.sentences.players import player_name
from tournaments.models.events import Tournament


class Action(models.Model):
    """A line of an event's log. Read it through `tournaments.log.sentences.with_names`."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="actions")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    code = models.CharField(max_length=40, blank=True)
    params = models.JSONField(default=dict)
    # The line as English text, if it has no code. Release 0.1.0 stored all lines so.
    what = models.TextField()
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.what or self.code

    @property
    def who(self) -> str:
        if self.user is None:
            return "Tercet"
        return player_name(DELETED_NAME) if self.user.is_deleted else self.user.name
