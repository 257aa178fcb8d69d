"""A sealed game shows its cards only to its players and its named viewers."""

from collections.abc import Iterable

from accounts.models import User
from games.live.writer import submit, submit_all
from games.models import Game
from games.rules.commands import Seal
from games.write import Submission


def seal(game_id: str, viewers: Iterable[User] = ()) -> None:
    Game.objects.get(id=game_id).viewers.set(viewers)
    submit(Submission(game_id, Seal(sealed=True)))


def unseal(*game_ids: str) -> None:
    """A game that is over is published by this."""
    submit_all([Submission(game_id, Seal(sealed=False)) for game_id in game_ids])
