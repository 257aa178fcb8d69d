"""Corrects stored times after the wall clock has jumped. See `config.common.clock`."""

from datetime import timedelta
from typing import Final

from django.db import transaction
from msgspec import to_builtins

from config.common import clock
from config.common.locks import Lock
from games.models import Game
from games.play import publication, store
from games.rules.shifting import shifted
from games.rules.state import State
from games.rules.times import to_datetime, to_ms

# A `published_at` that is less far ahead stays. The clock soon catches up with it, and a program
# that exports by `since` would miss games if the stamps went back.
FURTHEST_AHEAD: Final = timedelta(hours=2)


def step_since(state: State, reading: clock.Reading) -> int:
    """How far the clock was stepped since this game last changed, in milliseconds."""
    if not state.is_over and (step := reading.step_since(state.clock_offset)):
        return step
    # A step that this process did not see, as during a restart: go on from the last change.
    behind = reading.now_ms - state.changed_at
    return behind if behind < -clock.SMALLEST_STEP_MS else 0


def _wake_games(*, all_of_them: bool) -> None:
    """Set deadlines to now. The sweeper then hands the games to the write path, to be shifted."""
    now = clock.now()
    live = Game.objects.filter(deadline__gt=now)
    with transaction.atomic():
        games = live if all_of_them else live.filter(changed_at__gt=now)
        locked = games.order_by("id").select_for_update(no_key=True)
        Game.objects.filter(id__in=locked.values("id")).update(deadline=now)


@transaction.atomic
def _pull_back_publications() -> None:
    """Publish now, in the same order, the games that a wrong clock stamped far in the future."""
    now = clock.now()
    if not Game.objects.filter(published_at__gt=now + FURTHEST_AHEAD).exists():
        return
    ahead = Game.objects.filter(published_at__gt=now)
    list(ahead.order_by("id").select_for_update(no_key=True).values_list("id"))
    Lock.RESULTS.take()
    ids = list(ahead.order_by("published_at", "id").values_list("id", flat=True))
    ahead.update(published_at=None)
    for game_id in ids:
        game = store.load(game_id)
        # A record that was published before it ended would not verify.
        game = shifted(game, min(0, to_ms(now) - game.state.changed_at))
        Game.objects.filter(id=game_id).update(
            state=to_builtins(game.state),
            changed_at=to_datetime(game.state.changed_at),
            published_at=publication.next_stamp(),
        )


def recover(*, saw_the_step: bool) -> None:
    """Run after a jump, and at start-up, since the clock may have been set meanwhile."""
    _wake_games(all_of_them=saw_the_step)
    _pull_back_publications()
