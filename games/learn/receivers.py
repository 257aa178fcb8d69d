from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.data import json_file
from accounts.models import User
from games.learn.drills import runs_of


@receiver(signals.guest_became_user)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    guest.drills.update(user=user)


@receiver(signals.data_requested)
def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    drills = runs_of(user).order_by("id")
    rows = drills.values("kind", "times_ms", "wrong", "score", "finished_at")
    tutorials = user.tutorials.order_by("id").values("ruleset", "finished_at")
    return {"drills.json": json_file(list(rows)), "tutorials.json": json_file(list(tutorials))}
