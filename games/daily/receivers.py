from collections.abc import Iterable
from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts import signals
from accounts.data import json_file
from accounts.models import User


@receiver(signals.guest_became_user)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    guest.attempts.update(user=user)


@receiver(signals.data_requested)
def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    attempts = user.attempts.order_by("id").values(
        *("game", "kind", "hinted", "score", "time_ms"),
        date=F("challenge__date"),
        ruleset=F("challenge__ruleset"),
    )
    return {"dailies.json": json_file(list(attempts))}
