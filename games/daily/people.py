from collections.abc import Iterable
from typing import Any

from django.db.models import F

from accounts.data import json_file
from accounts.models import User


def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    guest.attempts.update(user=user)


def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    attempts = user.attempts.order_by("id").values(
        *("game", "kind", "hinted", "score", "time_ms"),
        date=F("challenge__date"),
        ruleset=F("challenge__ruleset"),
    )
    return {"dailies.json": json_file(list(attempts))}
