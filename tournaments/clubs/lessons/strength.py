"""How long each pupil needs to find a set, by their recent games."""

from collections import defaultdict
from collections.abc import Collection
from statistics import median
from typing import Final

from django.db.models import Window
from django.db.models.functions import RowNumber

from games.history.models import Result
from games.play import store
from games.rules.state import Status
from games.rules.step import Snapshot

RECENT_GAMES: Final = 5
# To have found nothing in less time than this says nothing about a child.
SHORTEST_SEARCH_SECONDS: Final = 30
# A measured rest can exceed the time played, if the last set came just before the end.
QUICKEST_SECONDS: Final = 1.0


def search_seconds(user_ids: Collection[int]) -> dict[int, float]:
    """By user id. A pupil with no game to go by is taken to be in the middle of the others."""
    newest_first = Window(RowNumber(), partition_by="user", order_by="-ended_at")
    results = Result.objects.filter(user__in=user_ids, voided=False).annotate(nth=newest_first)
    recent = list(results.filter(nth__lte=RECENT_GAMES).values_list("user", "game"))
    games = store.load_many({game_id for _, game_id in recent})
    searches = defaultdict(list)
    for user_id, game_id in recent:
        if game_id in games and (seconds := _search_in(games[game_id], user_id)):
            searches[user_id].append(seconds)
    known = {user_id: median(seconds) for user_id, seconds in searches.items()}
    middle = median(known.values()) if known else QUICKEST_SECONDS
    return {user_id: known.get(user_id, middle) for user_id in user_ids}


def _search_in(game: Snapshot, user_id: int) -> float | None:
    """The time spent looking, for each set.

    The times of a pupil's own sets would flatter one who only gets those that they see at once.
    """
    seat = game.seat_of(user_id)
    if seat is None or game.state.status is not Status.FINISHED or game.setup.rules.takes_turns:
        return None
    player = game.state.players[seat]
    if player.came_late or player.awaited:
        return None
    looked = game.duration_ms / 1000 - player.sets * player.handicap
    if player.sets:
        return max(QUICKEST_SECONDS, looked / player.sets)
    return 2 * looked if looked >= SHORTEST_SEARCH_SECONDS else None
