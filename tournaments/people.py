"""Keeps events in step with what happens to accounts."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F

from accounts.data import json_file
from accounts.models import User
from games.models import DELETED_NAME
from tournaments import entries, running
from tournaments.models import Action, Status


def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    # Nobody is entered twice: where both are, the guest keeps their entry.
    theirs = guest.entries.exclude(tournament__entries__user=user)
    theirs.filter(secret="").update(name=user.name)
    theirs.update(user=user)


def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    own = user.entries.values("tournament", "name", "status", "rank", event=F("tournament__name"))
    both = {"entered": list(own), "organised": list(user.organised.values("id", "name", "status"))}
    return {"tournaments.json": json_file(both)}


def leave_events(user: User, **kwargs: Any) -> None:
    not_over = (Status.OPEN, Status.RUNNING)
    for entry in user.entries.filter(tournament__status__in=not_over):
        with running.changing(entry.tournament_id) as event:
            if not event.is_over:
                entries.withdraw(event, event.entries.get(pk=entry.pk))
    for each in user.organised.filter(status__in=not_over):
        with running.changing(each.id) as event:
            runs_itself = event.status == Status.RUNNING and event.automatic and event.is_online
            is_orphan = not event.organisers.filter(is_active=True).exists()
            if is_orphan and not event.is_over and (event.paused or not runs_itself):
                running.cancel(event, "Cancelled the event, since it has no organiser left")


def forget(user: User, stand_in: User, **kwargs: Any) -> None:
    for entry in user.entries.all():
        Action.objects.filter(
            tournament=entry.tournament_id, what=f"Renamed {entry.mention}"
        ).delete()
    user.entries.update(name=DELETED_NAME, secret="")
    Action.objects.filter(user=user).update(user=stand_in)
