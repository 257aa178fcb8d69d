"""Gives games their `published_at`.

Stamps only rise, and are committed in that order. So a program that exports whatever came after
the last game it got misses none.
"""

from datetime import UTC, datetime

from django.db import connection
from django.db.models import QuerySet

from config.common.clock import now_ms
from config.common.locks import Lock
from games.models import Game
from games.rules.times import to_datetime, to_ms


def next_stamp() -> datetime:
    """Call it in the transaction that stores the stamp, after locking the game."""
    Lock.RESULTS.take()
    with connection.cursor() as cursor:
        cursor.execute("SELECT MAX(published_at) FROM games_game WHERE published_at IS NOT NULL")
        [latest] = cursor.fetchone()
    if isinstance(latest, str):
        latest = datetime.fromisoformat(latest).replace(tzinfo=UTC)
    return to_datetime(max(now_ms(), to_ms(latest) + 1 if latest else 0))


def publish_again(games: QuerySet[Game]) -> None:
    """Move those that are published to the end of the order. Call it inside a transaction."""
    locked = games.exclude(published_at=None).order_by("id").select_for_update(no_key=True)
    if rows := sorted(locked.values_list("published_at", "id")):
        first = to_ms(next_stamp())
        stamped = [
            Game(id=game_id, published_at=to_datetime(first + number))
            for number, (_, game_id) in enumerate(rows)
        ]
        Game.objects.bulk_update(stamped, ["published_at"], batch_size=500)
