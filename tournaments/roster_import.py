from accounts.models import User
from config.limits import Limit
from tournaments import access, entries, setup
from tournaments.roster import Roster, read_roster


def preview(event_id: str, user: User | None, data: bytes) -> Roster:
    event = access.organised_by(event_id, user)
    Limit.ROSTERS.spend(user and user.pk)
    return read_roster(data, {entry.key for entry in event.entries.all()})


def add(event_id: str, user: User | None, data: bytes, *, stay_public: bool = False) -> Roster:
    # Read before the lock is taken, since a workbook may be slow.
    roster = preview(event_id, user, data)
    if roster.names:
        with access.organising(event_id, user) as event:
            entries.add_names(event, roster.names)
            event.privacy_chosen |= stay_public
            if not (event.private or event.privacy_chosen):
                event.log("Made the event private, since it has a roster", "public", "private")
                setup.set_private(event, private=True)
    return roster
