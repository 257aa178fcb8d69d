"""A game from a challenge or the queue to which a player never came costs and gives nothing."""

from collections.abc import Sequence
from typing import Any

from games.models import Game
from games.rules.step import Snapshot


def void(games: Sequence[Snapshot], **kwargs: Any) -> None:
    for game in Game.objects.filter(id__in=[each.id for each in games if _lacked_a_player(each)]):
        game.voided = True
        game.save(update_fields=["voided"])
        game.results.update(voided=True)


def _lacked_a_player(game: Snapshot) -> bool:
    """A tournament has its own rules for those who are absent."""
    came = sum(not player.awaited for player in game.state.players)
    is_short = came < min(2, len(game.state.players))
    return is_short and not game.setup.stakes.is_arranged
