"""Enters a roster's names in an event."""

from accounts.models import User
from config.common.limits import Limit
from tournaments import access, entries, setup
from tournaments.log.codes import Logged
from tournaments.roster import Choices, Roster, read_roster
from tournaments.roster.preview import Preview


def show(event_id: str, user: User | None, data: bytes, choices: Choices) -> Preview:
    return Preview(data, _begin_reading(event_id, user), choices)


def preview(
    event_id: str, user: User | None, data: bytes, choices: Choices | None = None
) -> Roster:
    return read_roster(data, _begin_reading(event_id, user), choices)


def add(
    event_id: str,
    user: User | None,
    data: bytes,
    choices: Choices | None = None,
    *,
    stay_public: bool = False,
) -> Roster:
    # Read before the lock is taken, since a workbook may be slow.
    roster = preview(event_id, user, data, choices)
    if roster.names:
        with access.organising(event_id, user) as event:
            entries.add_names(event, roster.names)
            event.privacy_chosen |= stay_public
            if not (event.private or event.privacy_chosen):
                event.log(Logged.MADE_PRIVATE, before=False, after=True)
                setup.set_private(event, private=True)
    return roster


def _begin_reading(event_id: str, user: User | None) -> set[str]:
    """Checks that the user may, and returns the keys of the names that are entered already."""
    event = access.organised_by(event_id, user)
    entries.require_typed_names(event)
    Limit.ROSTERS.spend(user and user.pk)
    return {entry.key for entry in event.entries.all()}
