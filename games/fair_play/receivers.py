"""What becomes of suspicions when an account is downloaded or goes."""

from collections.abc import Iterable
from typing import Any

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


@receiver([signals.deleting, signals.withdrawing])
def forget(user: User, stand_in: User, **kwargs: Any) -> None:
    """Those about others stay, or a cheat could be rid of one by deleting their second account."""
    user.suspicions.all().delete()
    Suspicion.objects.filter(other=user).update(other=stand_in)
    Suspicion.objects.filter(ruled_by=user).update(ruled_by=None)
