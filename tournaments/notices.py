"""Calls a player to their table, on whatever page they have open."""

from collections.abc import Iterator

from accounts.social.notices import Notice
from games.models import Game


def calls_to_tables(user_id: int | None) -> Iterator[Notice]:
    """A call holds until the player comes. Where nobody forfeits, nothing notes who has come, so
    there it holds for as long as they are in the game.
    """
    games = Game.objects.filter(deadline__isnull=False).exclude(tournament="")
    seated = games.filter(seats__user=user_id) if user_id else games
    rows = seated.values_list("id", "tournament", "state", "seats__number", "seats__user")
    for game_id, event_id, state, seat, user in rows:
        player = state["players"][seat]
        is_expected = player.get("awaited") or not state.get("grace_ms")
        if user and is_expected and not player.get("resigned"):
            fields = {"game": game_id, "tournament": event_id}
            yield Notice(user, f"table-{game_id}", "game", fields)
