"""Finds the games whose deadline has come, and has the write path run their timers."""

import asyncio
import logging
import time
from datetime import timedelta
from functools import partial
from typing import Final

from django.db import OperationalError

from config.common import clock
from config.realtime.threads import timing, writing
from games.models import Game
from games.play import clock_steps, store
from games.play.write import Submission
from games.play.writer import LARGEST_BATCH, writer

logger = logging.getLogger(__name__)

INTERVAL_SECONDS: Final = 0.1
PUT_OFF_FOR: Final = timedelta(minutes=1)
STALLED_AFTER_SECONDS: Final = 5

_swept_at = 0.0


async def run() -> None:
    """Safe in any number of processes at once: a timer fires under its game's lock."""
    global _swept_at
    _swept_at = time.monotonic()
    clock.site_clock.watch_for_steps()
    steps_seen = None
    while True:
        try:
            if (steps := len(clock.site_clock.read().earlier_offsets)) != steps_seen:
                await writing.run(partial(clock_steps.recover, saw_the_step=steps_seen is not None))
                steps_seen = steps
            await _sweep()
            _swept_at = time.monotonic()
        except Exception as error:
            logger.error("The sweep for deadlines failed: %r", error)
            await asyncio.sleep(1)
        await asyncio.sleep(INTERVAL_SECONDS)


def is_keeping_up() -> bool:
    return bool(_swept_at) and time.monotonic() < _swept_at + STALLED_AFTER_SECONDS


async def _sweep() -> None:
    due = await timing.run(store.due_now, LARGEST_BATCH)
    results = await asyncio.gather(
        *(writer.submit(Submission(game_id)) for game_id in due), return_exceptions=True
    )
    for game_id, result in zip(due, results, strict=True):
        if isinstance(result, OperationalError):
            raise result
        if isinstance(result, Exception):
            await writing.run(_put_off, game_id)


def _put_off(game_id: str) -> None:
    games = Game.objects.filter(id=game_id, deadline__isnull=False)
    games.update(deadline=clock.now() + PUT_OFF_FOR)
