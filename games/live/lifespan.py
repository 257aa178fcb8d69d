"""Runs the writer, the sweeper and, without Redis, Celery for as long as the server does."""

import asyncio
import gc
import logging
import sys
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings

from config import health
from config.background import start_celery
from games.live import catching_up, revocation, sweeper
from games.live.layer import local_layer
from games.live.threads import reading, writing
from games.live.writer import writer

logger = logging.getLogger(__name__)


async def lifespan(
    scope: Mapping[str, Any],
    receive: Callable[[], Awaitable[Mapping[str, Any]]],
    send: Callable[[Mapping[str, Any]], Awaitable[None]],
) -> None:
    await receive()
    # With thousands of sockets, each full collection stalls every game. Keep them short.
    gc.freeze()
    # The writer lets go of the GIL at every statement, and waits this long for a busy page.
    sys.setswitchinterval(0.0002)
    jobs = (local_layer().run, writer.run, sweeper.run, catching_up.run, revocation.listen)
    tasks = [asyncio.create_task(_keep_running(job)) for job in jobs]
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
    await asyncio.gather(writing.close(), reading.close())
    await send({"type": "lifespan.shutdown.complete"})


async def _keep_running(job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await job()
        except Exception:
            logger.exception("%r failed, and is started again", job)
            await asyncio.sleep(1)
        else:
            return
