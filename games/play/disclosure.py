"""Keeps private addresses out of what the site says about a game.

A private ruleset's slug and a private room's id are all that protects them. Either can be made
private after a game has named it, so this is looked up when the game is shown, and never stored.
"""

from collections.abc import Iterable, Sequence

from django.utils.crypto import salted_hmac

from accounts.models import User
from games.built_in import built_in_slugs
from games.models import Game, Ruleset
from games.rules.step import Snapshot
from games.rules.view import View, make_view


def alias_of(slug: str) -> str:
    """A stand-in for a private ruleset's slug. It never varies, so games can still be grouped."""
    return f"private-{salted_hmac('ruleset alias', slug, algorithm='sha256').hexdigest()[:12]}"


def aliases_for(viewer: User | None, slugs: Iterable[str]) -> dict[str, str]:
    """An alias for each of these rulesets that is private to somebody other than the viewer."""
    # Most games have a built-in ruleset, and their moves should not pay for a query.
    custom = set(slugs) - built_in_slugs()
    if not custom:
        return {}
    private = Ruleset.objects.filter(slug__in=custom, public=False).only("slug", "owner")
    return {each.slug: alias_of(each.slug) for each in private if not each.is_owned_by(viewer)}


def rulesets_shown(games: Sequence[Snapshot], viewer: User | None) -> dict[str, str]:
    """By game id: the ruleset's slug for those who may know it, and otherwise its alias."""
    others = [game for game in games if not _plays(viewer, game)]
    aliases = aliases_for(viewer, (game.setup.ruleset for game in others))
    hidden = {game.id: aliases.get(game.setup.ruleset) for game in others}
    return {game.id: hidden.get(game.id) or game.setup.ruleset for game in games}


def views_for(
    viewer: User | None, games: Sequence[Snapshot], *, insider: bool = False
) -> list[View]:
    """Every view that leaves the server is made here. See `make_view` for `insider`."""
    rulesets, next_games = rulesets_shown(games, viewer), _next_games_shown(games, viewer)
    return [
        make_view(game, insider=insider)
        | {"ruleset": rulesets[game.id], "next_game": next_games.get(game.id)}
        for game in games
    ]


def view_for(viewer: User | None, game: Snapshot, *, insider: bool = False) -> View:
    return views_for(viewer, [game], insider=insider)[0]


def may_know_rematch(user_id: int | None, game: Snapshot, *, is_private: bool) -> bool:
    """A private rematch is shown to the players, and to anybody who had a private game's link."""
    is_player = user_id is not None and game.is_played_by(user_id)
    return not is_private or game.setup.private or is_player


def _next_games_shown(games: Sequence[Snapshot], viewer: User | None) -> dict[str, str]:
    """By game id, the id of its rematch, where the viewer may know that."""
    linked = [(game, game.state.next_game) for game in games if game.state.next_game]
    if not linked:
        return {}
    rooms = Game.objects.filter(id__in=[next_id for _, next_id in linked])
    is_private = dict(rooms.values_list("id", "private"))
    return {
        game.id: next_id
        for game, next_id in linked
        # A room that was never used is deleted in the end.
        if next_id in is_private
        and may_know_rematch(viewer.pk if viewer else None, game, is_private=is_private[next_id])
    }


def _plays(viewer: User | None, game: Snapshot) -> bool:
    return viewer is not None and game.is_played_by(viewer.pk)
