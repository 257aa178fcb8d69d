"""Keeps events in step with what happens to accounts."""

from collections.abc import Iterable
from typing import Any, Final

from django.db.models import F
from django.dispatch import receiver
from django.http import Http404

from accounts import guard, signals
from accounts.data import json_file
from accounts.models import User
from accounts.names import unused_name
from accounts.social.notices import Notice, notices_requested
from games.models import DELETED_NAME
from tournaments import entries, player_ids, running, table_games
from tournaments.api.table_games import TableGameSerializer
from tournaments.clubs.events import has_heir
from tournaments.log.codes import Logged
from tournaments.models import Action, Entry, Status, Tournament
from tournaments.notices import calls_to_tables

_NOT_OVER: Final = (Status.OPEN, Status.RUNNING)


@guard.guards("event_id")
def classroom_of_event(event_id: str) -> str:
    """An unknown id is refused here too, or the two answers could be told apart."""
    for classroom in Tournament.objects.filter(pk=event_id).values_list("classroom", flat=True):
        return classroom
    raise Http404


@receiver(signals.names_nearby_requested)
def names_in_events(user: User, **kwargs: Any) -> list[str]:
    own = user.entries.filter(secret="", tournament__status__in=_NOT_OVER)
    others = Entry.objects.filter(tournament__in=own.values("tournament")).exclude(user=user)
    return list(others.values_list("name", flat=True))


@receiver(notices_requested)
def call_to_tables(user_id: int | None, **kwargs: Any) -> list[Notice]:
    return list(calls_to_tables(user_id))


@receiver(signals.renamed)
def rename_entries(user: User, **kwargs: Any) -> None:
    for entry in user.entries.filter(secret="").exclude(name=user.name):
        _give_entry(entry, user)


@receiver(signals.hand_over_starting)
def lock_events(guest: User, **kwargs: Any) -> None:
    events = Tournament.objects.filter(id__in=guest.entries.values("tournament"))
    list(events.order_by("id").select_for_update(no_key=True).values_list("id"))


@receiver(signals.guest_became_user)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    # Nobody is entered twice: where both are, the guest keeps their entry.
    for entry in guest.entries.exclude(tournament__entries__user=user):
        _give_entry(entry, user)


def _give_entry(entry: Entry, user: User) -> None:
    """Gives the entry to the user, with their name unless an organiser chose one."""
    with running.changing(entry.tournament_id) as event:
        others = event.entries.exclude(pk=entry.pk).values_list("name", flat=True)
        for own in event.entries.filter(pk=entry.pk):
            own.user, own.name = user, own.name if own.secret else unused_name(user.name, others)
            # A guest cannot move finished results to somebody else by taking their name.
            if not (user.is_guest and event.is_over):
                player_ids.identify(event, [own])
            own.save()


@receiver(signals.data_requested)
def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    own = Entry.objects.of(user).values(
        "tournament", "name", "status", "rank", "player", event=F("tournament__name")
    )
    parts: dict[str, list[Any]] = {
        "entered": list(own),
        "organised": list(user.organised.values("id", "name", "status")),
    }
    games = map(table_games.TableGame.at, table_games.seats_of(user))
    parts["table_games"] = [TableGameSerializer(game).data for game in games]
    return {"tournaments.json": json_file(parts)}


@receiver(signals.automated)
def withdraw_entries(user: User, **kwargs: Any) -> None:
    for entry in user.entries.filter(tournament__status__in=_NOT_OVER):
        with running.changing(entry.tournament_id) as event:
            if not event.is_over:
                entries.withdraw(event, event.entries.get(pk=entry.pk))


@receiver(signals.leaving)
def leave_events(user: User, **kwargs: Any) -> None:
    withdraw_entries(user)
    for each in user.organised.filter(status__in=_NOT_OVER):
        with running.changing(each.id) as event:
            runs_itself = event.status == Status.RUNNING and event.automatic and event.is_online
            is_orphan = not (event.organisers.filter(is_active=True).exists() or has_heir(event))
            if is_orphan and not event.is_over and (event.paused or not runs_itself):
                running.cancel(event, Logged.CANCELLED_WITHOUT_ORGANISER)


@receiver(signals.deleting)
def forget(user: User, stand_in: User, **kwargs: Any) -> None:
    own = Entry.objects.of(user)
    for entry in own:
        # These are the only lines of the log that hold a name.
        renamings = Action.objects.filter(tournament=entry.tournament_id, code=Logged.ENTRY_RENAMED)
        renamings.filter(params__entry=entry.pk).delete()
    # An entry by name that was played online has a guest, whose games show that name too.
    User.objects.filter(is_guest=True, pk__in=own.exclude(secret="").values("user")).update(
        nickname=""
    )
    own.update(name=DELETED_NAME, secret="", slip_key="", player=player_ids.new_for_deleted())
    Action.objects.filter(user=user).update(user=stand_in)


@receiver(signals.withdrawing)
def withdraw_from_public(user: User, stand_in: User, **kwargs: Any) -> None:
    entered = list(user.entries.values_list("pk", flat=True))
    forget(user, stand_in)
    Entry.objects.filter(pk__in=entered).update(user=None)
    Tournament.objects.filter(owner=user).update(owner=None)
    user.organised.clear()
