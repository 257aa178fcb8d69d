"""Names that a release offered and Tercet no longer uses. Only `config.moved` leads here."""

import socket
from collections.abc import Mapping
from typing import Any

from allauth.account.views import LogoutView as LogoutView
from celery.beat import Service
from django.conf import settings

from accounts.callers import Caller
from accounts.handshake import renew
from config.common import address, redis_guard
from config.hosting.server import listening_address
from tournaments.formats.registry import FORMATS
from tournaments.log.sentences import describe_pairings
from tournaments.models import Round

LABELS = {
    each.key: (each.heading, each.description)
    for kind in FORMATS.values()
    for each in kind.tiebreaks
}


def is_still_valid(caller: Caller, headers: Mapping[str, str]) -> bool:
    return renew(caller, headers) is not None


def catch_up(sender: Service, **kwargs: Any) -> None:
    for entry in sender.scheduler.schedule.values():
        sender.scheduler.apply_entry(entry)


def ping_redis() -> None:
    if settings.REDIS_URL:
        redis_guard.ping(settings.REDIS_URL)


def addresses(listener: socket.socket) -> tuple[str, str]:
    listening_at = listening_address(listener)
    return address.own_address(listening_at), address.shared_address(listening_at)


def pairings_in_words(played: Round) -> str:
    return describe_pairings(played.pairings)
