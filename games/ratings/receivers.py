from collections.abc import Iterable
from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts import signals
from accounts.data import json_file
from accounts.models import User


@receiver(signals.data_requested)
def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    changes = user.rating_changes.order_by("rated_game").values(
        "ladder", "at", "rating", "change", "mu", "sigma", game=F("rated_game__game")
    )
    return {"ratings.json": json_file(list(changes))}


@receiver([signals.deleting, signals.withdrawing])
def forget(user: User, stand_in: User, **kwargs: Any) -> None:
    user.rating_changes.update(user=stand_in)
    user.ratings.update(user=stand_in)
