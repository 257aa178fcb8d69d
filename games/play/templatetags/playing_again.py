from typing import Any

from django import template

from accounts.models import User
from games.play import creation, store

register = template.Library()


@register.inclusion_tag("play/_next_game_offer.html")
def next_game_offer(game_id: str, user: User | None) -> dict[str, Any]:
    """For the pages that a player may be reading when the others play again."""
    game = store.load(game_id)
    if user is None or not creation.may_play_again(game, user) or creation.needs_nobody_else(game):
        return {}
    latest = creation.latest_in_series(game)
    if latest is game:
        return {"game": game}
    is_open = latest.board is None and not latest.state.is_over
    return {"game": game, "is_open": True} if is_open else {}
