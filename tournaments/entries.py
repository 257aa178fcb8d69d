"""Who is in an event. Change entries only inside `running.changing`, which locks the event."""

import secrets
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Final

from django.db import connection
from django.db.models import Max, QuerySet
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from accounts.models import User, name_key
from accounts.names import unused_name
from config.common.typed_keys import new_key
from games.models import Game
from games.play import sql
from games.ratings.models import Rating
from tournaments import player_ids
from tournaments.errors import EventError, raise_if_refused
from tournaments.formats.base import NO_BYES
from tournaments.log.codes import Logged
from tournaments.models import (
    MOST_ENTRIES,
    Entry,
    EntryStatus,
    Seat,
    Status,
    Tournament,
    WithdrawnBy,
    new_secret,
)


def active(event: Tournament) -> QuerySet[Entry]:
    return event.entries.filter(status=EntryStatus.ENTERED)


def why_closed(event: Tournament) -> str | None:
    """Why nobody new can come in, if that is so."""
    if event.is_over:
        return _("This event is over.")
    if event.status == Status.OPEN:
        return None
    reason = event.kind.why_closed(event.played_rounds.count(), event.planned_rounds)
    return reason and _(reason)


def who_knows_the_deals(event: Tournament) -> set[int]:
    """The ids of those who, as organisers, could watch deals that every new entry will play."""
    if not event.kind.has_lasting_deals:
        return set()
    watched = Game.objects.of_tournament(event.id).filter(viewers__isnull=False)
    watchers = watched.order_by().values_list("viewers", flat=True).distinct()
    return {*watchers, *event.past_viewers.values_list("pk", flat=True)}


def has_seen_deals(event: Tournament, user: User | None, entry: Entry | None = None) -> bool:
    """Whether, as an organiser, the user could watch cards that `entry` has yet to play."""
    if user is None:
        return False
    if event.kind.has_lasting_deals:
        return user.pk in who_knows_the_deals(event)
    watched = Game.objects.of_tournament(event.id).filter(viewers=user)
    seats = Seat.objects.filter(entry=entry, table__scored=False, table__game__in=watched)
    return entry is not None and seats.exists()


def require_unseen(event: Tournament, user: User | None) -> None:
    if has_seen_deals(event, user):
        raise EventError("has_seen_deals", _("As an organiser you could watch these deals."), 403)


def enter(event: Tournament, user: User) -> Entry:
    """Enters the user, or brings back the entry that they have already."""
    _require_no_program(user)
    if entry := event.entries.filter(user=user).first():
        come_back(event, entry)
        return entry
    if user.is_guest and not event.guests:
        raise EventError("needs_account", _("This event is for registered players."), 403)
    return _add(event, _new_entries(event, [user]))[0]


def _require_no_program(user: User | None) -> None:
    if user and user.is_automated:
        raise EventError("automated", _("A program cannot enter an event by itself."), 403)


def require_typed_names(event: Tournament) -> None:
    """Everybody in an event sees a typed name, and its link lets anybody in."""
    if event.classroom:
        detail = _("A class’s event takes no typed names. Add new pupils to the class first.")
        raise EventError("pupils_only", detail)


def add_names(event: Tournament, names: Sequence[str]) -> list[Entry]:
    """Enters people who need no account. Each gets a secret link with which to take their seat."""
    return add_people(event, names)


def for_name(name: str) -> Entry:
    """An entry for `add_people`, which can be made before the event is locked."""
    return Entry(name=name, secret=new_secret(), slip_key=new_key())


def add_people(event: Tournament, people: Sequence[User | Entry | str]) -> list[Entry]:
    """For an organiser: enters members and typed names, seeded in this order."""
    coming = [for_name(each) if isinstance(each, str) else each for each in people]
    if names := [each.name for each in coming if isinstance(each, Entry)]:
        require_typed_names(event)
        _require_unused(event, names)
    new = _new_entries(event, coming)
    for entry in new:
        entry.by_organiser = entry.user_id is None or entry.user != event.actor
    added = _add(event, new)
    event.log(Logged.ENTRIES_ADDED, after=[entry.pk for entry in added])
    return added


def rename(event: Tournament, entry: Entry, name: str) -> None:
    if not entry.secret:
        raise EventError("not_from_roster", _("That player chose their own name."))
    _require_unused(event, [] if name_key(name) == entry.key else [name])
    event.log(Logged.ENTRY_RENAMED, entry.name, name, entry=entry.pk)
    is_respelt, entry.name = name_key(name) == entry.key, name
    if not is_respelt:
        player_ids.identify(event, [entry])
    entry.save()


def withdraw(event: Tournament, entry: Entry) -> None:
    if event.is_over:
        raise EventError("event_over", _("This event is over."))
    by = "" if event.actor in (None, entry.user) else WithdrawnBy.ORGANISER
    _set(
        event,
        entry,
        Logged.ENTRY_WITHDRAWN,
        status=EntryStatus.WITHDRAWN,
        withdrawn_by=by,
        checked_in=False,
    )
    promote(event)


def come_back(event: Tournament, entry: Entry) -> None:
    if entry.status == EntryStatus.WITHDRAWN:
        if entry.withdrawn_by == WithdrawnBy.ORGANISER and not event.is_organised_by(event.actor):
            raise EventError(
                "removed", _("An organiser withdrew you. Ask them to bring you back."), 403
            )
        require_unseen(event, entry.user)
        if not event.is_organised_by(event.actor):
            _require_no_program(entry.user)
        # An organiser may reopen an event that ended for want of players.
        may_resume = not event.is_over or event.is_organised_by(event.actor)
        if (reason := why_closed(event)) and not (may_resume and entry.seats.exists()):
            raise EventError("closed", reason)
        status = EntryStatus.ENTERED if _free_places(event) else EntryStatus.WAITING
        entry.back_after, entry.checked_in = event.played_rounds.count(), event.checking_in
        _set(event, entry, Logged.ENTRY_BROUGHT_BACK, status=status, withdrawn_by="")
    _set(event, entry, Logged.ENTRY_UNPAUSED, paused=False)


def check_in(event: Tournament, entry: Entry) -> None:
    if not event.checking_in:
        raise EventError("no_check_in", _("Check-in is not open."))
    _set(event, entry, Logged.ENTRY_CHECKED_IN, checked_in=True)


def check_in_all(event: Tournament) -> None:
    for entry in event.entries.exclude(status=EntryStatus.WITHDRAWN):
        check_in(event, entry)


def pause(event: Tournament, entry: Entry) -> None:
    raise_if_refused(event.kind.why_no_pause())
    _set(event, entry, Logged.ENTRY_PAUSED, paused=True)


# What a player may do with their own entry, and an organiser with any.
ACTIONS: Final[dict[str, Callable[[Tournament, Entry], None]]] = {
    "withdraw": withdraw,
    "return": come_back,
    "check-in": check_in,
    "pause": pause,
}


def grant_bye(event: Tournament, entry: Entry, points: float | None) -> None:
    raise_if_refused(NO_BYES if why_closed(event) else event.kind.why_no_bye())
    _set(event, entry, Logged.BYE_SET, asked_bye=points)


def promote(event: Tournament) -> None:
    """Fill free places from the waiting list."""
    if not why_closed(event):
        for entry in event.entries.filter(status=EntryStatus.WAITING)[: _free_places(event)]:
            _set(event, entry, Logged.ENTRY_PROMOTED, status=EntryStatus.ENTERED)


def close_check_in(event: Tournament) -> None:
    if event.checking_in:
        missing = event.entries.filter(checked_in=False).exclude(status=EntryStatus.WITHDRAWN)
        if ids := [entry.pk for entry in missing]:
            event.log(Logged.NOT_CHECKED_IN_WITHDRAWN, after=ids)
        missing.update(status=EntryStatus.WITHDRAWN)
        promote(event)
    event.checking_in = False


def reseed(event: Tournament, by: str) -> None:
    order = list(event.entries.all())
    if by == "lot":
        secrets.SystemRandom().shuffle(order)
    else:
        rated = Rating.objects.filter(ladder=event.ruleset, user__entries__tournament=event)
        ratings: dict[int | None, int] = dict(rated.values_list("user", "rating"))
        order.sort(key=lambda entry: -ratings.get(entry.user_id, 0))
    _reorder(event, order, Logged.RESEEDED_BY_LOT if by == "lot" else Logged.RESEEDED_BY_RATING)


def move_seed(event: Tournament, entry: Entry, seed: int) -> None:
    order = list(event.entries.exclude(pk=entry.pk))
    order.insert(seed - 1, entry)
    _reorder(event, order, Logged.ENTRY_RESEEDED, entry=entry.pk)


def _reorder(event: Tournament, order: list[Entry], what: Logged, **params: int) -> None:
    if event.status != Status.OPEN:
        raise_if_refused(event.kind.why_no_reseeding())
    before = [entry.pk for entry in event.entries.all()]
    event.log(what, before, [entry.pk for entry in order], **params)
    for seed, entry in enumerate(order, start=1):
        entry.seed = seed
    Entry.objects.bulk_update(order, ["seed"], batch_size=200)


def _new_entries(event: Tournament, people: Sequence[User | Entry]) -> list[Entry]:
    """A typed name stays as it is, so it is an account that gets a number if both have one name."""
    typed = [each.name for each in people if isinstance(each, Entry)]
    taken = set(map(name_key, [*event.entries.values_list("name", flat=True), *typed]))
    new, in_the_know = [], who_knows_the_deals(event)
    for person in people:
        if isinstance(person, Entry):
            entry = person
        else:
            if person.pk in in_the_know and not person.is_pupil:
                require_unseen(event, person)
            is_free = name_key(person.name) not in taken
            entry = Entry(
                user=person, name=person.name if is_free else unused_name(person.name, taken)
            )
            taken.add(entry.key)
        entry.checked_in = event.checking_in
        new.append(entry)
    return new


def _add(event: Tournament, entries: list[Entry]) -> list[Entry]:
    if reason := why_closed(event):
        raise EventError("closed", reason)
    last = event.entries.aggregate(last=Max("seed"))["last"] or 0
    if last + len(entries) > MOST_ENTRIES:
        raise EventError(
            "too_many",
            # Translators: An entry is a player who is signed up. The number is in the thousands.
            _("An event has %(most)s entries at most.")
            % {"most": number_format(MOST_ENTRIES, force_grouping=True)},
            400,
        )
    free = _free_places(event)
    for index, entry in enumerate(entries):
        entry.tournament_id, entry.seed = event.pk, last + index + 1
        entry.status = (EntryStatus.ENTERED if index < free else EntryStatus.WAITING).value
    player_ids.identify(event, entries)
    _insert(entries)
    ids = event.entries.filter(seed__gt=last).values_list("pk", flat=True)
    for entry, pk in zip(entries, ids, strict=True):
        entry.pk = pk
    return entries


def _insert(entries: Sequence[Entry]) -> None:
    """Plain SQL. On SQLite play waits for a roster, and `bulk_create` takes five times as long."""
    columns = [field.attname for field in Entry._meta.concrete_fields if not field.primary_key]
    names = ", ".join(map(connection.ops.quote_name, columns))
    insert = f"INSERT INTO tournaments_entry ({names}) VALUES ({sql.places(columns)})"  # noqa: S608
    with connection.cursor() as cursor:
        cursor.executemany(insert, list(map(attrgetter(*columns), entries)))


def _free_places(event: Tournament) -> int:
    return max(0, (event.max_entries or MOST_ENTRIES) - active(event).count())


def _require_unused(event: Tournament, names: Sequence[str]) -> None:
    taken = {entry.key for entry in event.entries.all()}
    for name in names:
        if name_key(name) in taken:
            raise EventError("duplicate", _("%(name)s is entered already.") % {"name": name}, 400)
        taken.add(name_key(name))


def _set(event: Tournament, entry: Entry, what: Logged, **changes: object) -> None:
    """Makes the changes and logs the first of them, unless that one changes nothing."""
    name, value = next(iter(changes.items()))
    if (old := getattr(entry, name)) != value:
        event.log(what, old, value, entry=entry.pk)
        for field, new in changes.items():
            setattr(entry, field, new)
        entry.save()
