"""Runs the writer, the sweeper and, without Redis, Celery for as long as the server does."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from django import db
from django.conf import settings

from accounts import revocation, token_use, trust
from accounts.chat import feed
from accounts.social import notices, presence
from config.hosting import health, tuning
from config.hosting.background import start_celery
from config.hosting.sqlite.checkpoint import empty_the_log
from config.realtime import broadcasts
from config.realtime.layer import local_layer
from config.realtime.threads import polling, reading, timing, writing
from games.play import catching_up, sweeper
from games.play.connections import connections
from games.play.writer import writer

logger = logging.getLogger(__name__)


async def lifespan(
    scope: Mapping[str, Any],
    receive: Callable[[], Awaitable[Mapping[str, Any]]],
    send: Callable[[Mapping[str, Any]], Awaitable[None]],
) -> None:
    await receive()
    tuning.tune_server()
    tasks = [asyncio.create_task(_keep_running(job)) for job in _jobs()]
    # The tasks submit through the writer, so it must be running first.
    await asyncio.sleep(0)
    if not settings.REDIS_URL:
        start_celery()
    health.expect_celery()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    # Nothing is lost if this fails: the next start reads the log.
    with suppress(db.Error):
        await writing.run(empty_the_log, db.connection)
    await asyncio.gather(writing.close(), reading.close(), timing.close(), polling.close())
    await send({"type": "lifespan.shutdown.complete"})


def _jobs() -> list[Callable[[], Awaitable[None]]]:
    return [
        local_layer().run,
        broadcasts.run,
        writer.run,
        sweeper.run,
        catching_up.run,
        connections.run,
        revocation.listen,
        trust.run,
        token_use.run,
        feed.run,
        presence.run,
        notices.run,
        partial(tuning.collect_old_garbage, local_layer().count_channels),
    ]


async def _keep_running(job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await job()
        except Exception:
            logger.exception("%r failed, and is started again", job)
            await asyncio.sleep(1)
        else:
            return
