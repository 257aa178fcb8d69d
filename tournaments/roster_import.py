"""Enters a roster's names in an event."""

from accounts.models import User
from config.common.limits import Limit
from config.common.turns import in_turns
from tournaments import access, entries, setup
from tournaments.clubs.matching import Answers, Matching
from tournaments.log.codes import Logged
from tournaments.roster import Choices, Roster, read_roster
from tournaments.roster.preview import Preview


def show(
    event_id: str, user: User | None, data: bytes, choices: Choices, answers: Answers
) -> tuple[Preview, Matching]:
    """A fault in an answer is left in its match, for the page to show beside it."""
    shown = Preview(data, _begin_reading(event_id, user), choices)
    matching = Matching(access.organised_by(event_id, user), user, shown.roster, answers)
    shown.roster = matching.roster
    return shown, matching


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
    """Enters every name as it is typed, though it may be a member's."""
    roster = preview(event_id, user, data, choices)
    return enter(event_id, user, roster, Answers(), stay_public=stay_public).roster


def match(event_id: str, user: User | None, roster: Roster, answers: Answers) -> Matching:
    matching = Matching(access.organised_by(event_id, user), user, roster, answers)
    matching.check()
    return matching


def enter(
    event_id: str, user: User | None, roster: Roster, answers: Answers, *, stay_public: bool = False
) -> Matching:
    """It takes a roster that has been read, since a workbook is too slow to read under the lock."""
    if not roster.names:
        return match(event_id, user, roster, answers)
    # Drawing two thousand entries' secrets would take long under the lock too.
    by_name = {name: entries.for_name(name) for name in in_turns(roster.names)}
    matching = match(event_id, user, roster, answers)
    with access.organising(event_id, user) as event:
        # One of them may have entered meanwhile.
        if matching.members:
            matching = match(event_id, user, roster, answers)
        people = matching.people
        prepared = [by_name[each] if isinstance(each, str) else each for each in people]
        matching.remember(entries.add_people(event, prepared) if people else [])
        event.privacy_chosen |= stay_public
        has_typed_names = any(isinstance(each, str) for each in people)
        if has_typed_names and not (event.private or event.privacy_chosen):
            event.log(Logged.MADE_PRIVATE, before=False, after=True)
            setup.set_private(event, private=True)
    return matching


def _begin_reading(event_id: str, user: User | None) -> set[str]:
    """Checks that the user may, and returns the keys of the names that are entered already."""
    event = access.organised_by(event_id, user)
    entries.require_typed_names(event)
    Limit.ROSTERS.spend(user and user.pk)
    return {entry.key for entry in event.entries.all()}
