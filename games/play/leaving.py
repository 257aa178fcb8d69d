"""Taking somebody out of games that they may no longer play."""

from django.db.models import QuerySet

from accounts.models import User
from games.models import Game
from games.play import store
from games.play.write import Submission
from games.play.writer import submit
from games.rules.commands import Forfeit, Leave, Withdraw


def take_out(user: User, games: QuerySet[Game]) -> None:
    """Call it outside any transaction, since it goes through the write path."""
    for game_id in games.filter(deadline__isnull=False).values_list("id", flat=True):
        # One leaves a room, forfeits a seat that the site gave, and resigns from a game. The
        # commands that do not fit are refused.
        for command in (Leave(), Forfeit(), Withdraw()):
            submit(Submission(game_id, command, store.person_of(user)))
