"""Deleting an account takes along the suspicions that name it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts import signals
from accounts.data import json_file
from accounts.models import User
from games.fair_play.models import Suspicion


@receiver(signals.data_requested)
def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    """Those still open are left out, since they would teach a cheat what gets noticed."""
    decided = user.suspicions.exclude(ruling="").order_by("id")
    rows = list(decided.values("kind", "game", "ladder", "evidence", "ruling", "ruled_at"))
    return {"rulings.json": json_file(rows)} if rows else {}


@receiver(signals.withdrawing)
def forget(user: User, **kwargs: Any) -> None:
    Suspicion.objects.filter(Q(user=user) | Q(other=user)).delete()
    Suspicion.objects.filter(ruled_by=user).update(ruled_by=None)
