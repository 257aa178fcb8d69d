"""Keeps chat in step with what happens to accounts. Deleting one takes its rows along."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts import guard, signals
from accounts.chat import feed
from accounts.chat.places import find_place
from accounts.data import json_file
from accounts.models import User


@receiver(signals.guest_became_user)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    guest.chat_messages.update(author=user)
    guest.reports_made.update(reporter=user)
    guest.reports_received.update(accused=user)
    # Signing up is no way out of a mute.
    guest.decisions.update(user=user)
    guest.decisions_made.update(moderator=user)


@receiver(signals.leaving)
def take_messages_off_show(user: User, **kwargs: Any) -> None:
    feed.nudge(user.chat_messages.values_list("place", flat=True).distinct())


@receiver(signals.data_requested)
def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    """Reports about the user are left out, since their words would show who made them."""
    said = user.chat_messages.order_by("id").values("place", "text", "preset", "is_deleted", "at")
    reports = user.reports_made.order_by("id").values("reason", "at", about=F("accused__username"))
    decisions = user.decisions.exclude(measure="dismiss").values("measure", "place", "until", "at")
    parts = {"messages": list(said), "reports": list(reports), "moderation": list(decisions)}
    return {"chat.json": json_file(parts)}


@receiver(signals.withdrawing)
def withdraw(user: User, **kwargs: Any) -> None:
    take_messages_off_show(user)
    for rows in (user.chat_messages, user.reports_made, user.reports_received, user.decisions):
        rows.all().delete()
    user.decisions_made.update(moderator=None)


@guard.guards("place")
def classroom_of_place(key: str) -> str | None:
    return place.classroom if (place := find_place(key)) else None
