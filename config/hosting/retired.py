"""Released names that Tercet no longer uses, and that import before Django is set up."""

import socket
from typing import Any

from celery.beat import Service
from django.conf import settings

from config.common import address, redis_guard
from config.hosting.server import listening_address


def catch_up(sender: Service, **kwargs: Any) -> None:
    for entry in sender.scheduler.schedule.values():
        sender.scheduler.apply_entry(entry)


def ping_redis() -> None:
    if settings.REDIS_URL:
        redis_guard.ping(settings.REDIS_URL)


def addresses(listener: socket.socket) -> tuple[str, str]:
    listening_at = listening_address(listener)
    return address.own_address(listening_at), address.shared_address(listening_at)
