from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from accounts import privacy, signals
from accounts.data import json_file
from accounts.models import User
from games.history import bests, teams

_EXPORTED = (
    "game ruleset ended_at outcome rank score sets wrong sets_ms time_ms rated voided flagged"
)


@receiver(signals.guest_became_user)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    # As with seats, a result stays with the guest if the account played the same game.
    theirs = guest.results.exclude(game__results__user=user)
    solo = list(theirs.filter(solo_order__isnull=False))
    theirs.update(user=user)
    for result in solo:
        result.user = user
    bests.refresh(solo)
    teams.regroup(user)


@receiver(signals.deleting)
def disband_teams(user: User, **kwargs: Any) -> None:
    teams.played_by(user).delete()


@receiver(signals.data_requested)
def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    results = user.results.order_by("ended_at").values(*_EXPORTED.split())
    played = teams.played_by(user).filter(privacy.seen_by(user, "game__classroom"))
    in_teams = [
        {
            "game": each.game_id,
            "members": [member.name for member in each.members],
            **{name: getattr(each, name) for name in ("ruleset", "ended_at", "score", "time_ms")},
        }
        for each in played.order_by("id").with_members()
    ]
    return {"results.json": json_file(list(results)), "teams.json": json_file(in_teams)}


@receiver(signals.withdrawing)
def withdraw(user: User, **kwargs: Any) -> None:
    """`games.play` has moved what they played alone into the class, and those results stay."""
    teams.played_by(user).exclude(game__classroom=user.classroom).delete()
    user.results.exclude(game__classroom=user.classroom).delete()
    user.results.update(private=True)
