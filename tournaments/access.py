"""Who may change what. The pages and the API both come through here.

Anybody who has an event's id may look at it, unless it is a class's: see `accounts.guard`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments import running
from tournaments.errors import EventError
from tournaments.models import Entry, Tournament


def organised_by(event_id: str, user: User | None) -> Tournament:
    event = get_object_or_404(Tournament, pk=event_id)
    if not event.is_organised_by(user):
        raise EventError("not_organiser", _("Only this event’s organisers can do that."), 403)
    return event


@contextmanager
def organising(event_id: str, user: User | None, *, starting: bool = False) -> Iterator[Tournament]:
    with running.changing(organised_by(event_id, user).id, user, starting=starting) as event:
        yield event


@contextmanager
def changing_entry(
    event_id: str, entry_id: int, user: User | None
) -> Iterator[tuple[Tournament, Entry]]:
    """Locks the event, if the user is the entry's player or an organiser."""
    entries: QuerySet[Entry] = Entry.objects.filter(tournament=event_id, pk=entry_id)
    if user is None or get_object_or_404(entries).user_id != user.pk:
        organised_by(event_id, user)
    with running.changing(event_id, user) as event:
        yield event, get_object_or_404(entries)
