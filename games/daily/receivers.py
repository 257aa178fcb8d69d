from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import F, Q
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts import signals
from accounts.data import json_file
from accounts.models import User
from games.daily import zones


@receiver(signals.guest_became_user)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    guest.attempts.update(user=user)


@receiver(post_save, sender=User)
def learn_zone(instance: User, update_fields: Collection[str] | None, **kwargs: Any) -> None:
    if "preferences" in (update_fields or ()):
        zones.fill_in(instance, instance.preferences.get("time_zone", ""))


@receiver(signals.data_requested)
def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    attempts = user.attempts.order_by("id").values(
        *("game", "kind", "hinted", "score", "time_ms"),
        date=F("challenge__date"),
        ruleset=F("challenge__ruleset"),
        zone=F("time_zone"),
        shared_browser=~Q(earlier_game=""),
    )
    return {"dailies.json": json_file(list(attempts))}
