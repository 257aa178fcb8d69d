"""The lists of games on the home page and in the lobby."""

from collections import Counter
from datetime import timedelta
from typing import Any, Final, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts import privacy
from accounts.models import User
from accounts.social import presence
from games.matchmaking.models import QueuePlace
from games.models import Game, Ruleset
from games.play import store
from games.play.disclosure import views_for
from games.play.listings import listed_games, played_by
from games.rules.state import Status
from games.rules.step import Snapshot
from games.rules.view import View

MOST_LISTED: Final = 30
TABLES_ON_HOME: Final = 3
# A solo game may sit idle for a day. After this long with no move, it is not listed to watch.
QUIET_FOR: Final = timedelta(minutes=3)


def public_games() -> dict[str, Any]:
    live = listed_games(None).filter(deadline__isnull=False, sealed=False)
    recent = timezone.now() - QUIET_FOR
    waiting = _newest(live.filter(status=Status.WAITING), 3 * MOST_LISTED)
    running = _newest(live.filter(status=Status.PLAYING, changed_at__gte=recent), MOST_LISTED)
    return {
        "open_games": views_for(None, list(filter(wants_players, waiting))[:MOST_LISTED]),
        "running_games": views_for(None, running),
    }


def picked_for_home(games: dict[str, Any]) -> dict[str, Any]:
    """A few of `public_games`. The oldest come first, so that a new game moves no row."""

    def interest(game: View) -> tuple[bool, bool]:
        return sum("level" not in player for player in game["players"]) > 1, game["rated"]

    return {
        "tables_to_join": games["open_games"][::-1][:TABLES_ON_HOME],
        "game_to_watch": max(reversed(games["running_games"]), key=interest, default=None),
    }


class Queue(NamedTuple):
    ruleset: Ruleset
    waiting: int


def queues() -> list[Queue]:
    """The ladders on which somebody waits for a rated game. Those who hide are not counted."""
    places = list(QueuePlace.objects.select_related("ruleset").order_by("ruleset"))
    hidden = presence.hidden_among({each.user_id for each in places})
    waiting = Counter(each.ruleset for each in places if each.user_id not in hidden)
    return [Queue(*each) for each in waiting.items()]


def unfinished_games(user: User | None) -> list[View]:
    """The games that a player can go back to."""
    if user is None:
        return []
    # Only seats in unfinished games lack a score, so this skips every game that they finished.
    own = Game.objects.filter(played_by(user, score__isnull=True))
    games = _newest(own.filter(deadline__isnull=False), 3)
    unresigned = [
        game
        for game in games
        if privacy.may_see(user, game.setup.classroom)
        if (seat := game.seat_of(user.pk)) is None or not game.state.players[seat].resigned
    ]
    return views_for(user, unresigned)


def _newest(games: QuerySet[Game], most: int) -> list[Snapshot]:
    ids = list(games.order_by("-created_at").values_list("id", flat=True)[:most])
    loaded = store.load_many(ids)
    return [loaded[game_id] for game_id in ids if game_id in loaded]


def wants_players(game: Snapshot) -> bool:
    players = game.state.players
    return (
        game.state.starts_at is None
        and len(players) < game.setup.rules.max_players
        and any(player.is_here for player in players)
    )
