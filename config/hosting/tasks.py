from typing import Final

from celery import shared_task
from django.core.cache import cache

HEARTBEAT_KEY: Final = "celery-heartbeat"
HEARTBEAT_LASTS_SECONDS: Final = 30


@shared_task(name="config.hosting.tasks.heartbeat")
def heartbeat() -> None:
    """Shows `/healthz` that beat sends tasks and a worker runs them."""
    cache.set(HEARTBEAT_KEY, True, HEARTBEAT_LASTS_SECONDS)
