"""An event's settings. The form and the API both come through here."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any, Final

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.models import User, name_key
from accounts.names import validate_printable
from config.common.limits import Limit
from config.common.zones import validate_zone
from games.catalogue import featured
from games.history.models import Result
from games.models import Game, Ruleset
from games.play.publication import publish_again
from games.play.sealing import unseal
from games.rules.words import counted
from tournaments import access, entries, online, running, schedule
from tournaments.errors import EventError
from tournaments.formats import knockout
from tournaments.formats.event import Format, suggested_rounds
from tournaments.models import Status, Tournament

FIXED_AT_THE_START: Final = """
    format venue ruleset table_size deals rated starts_at time_zone check_in_minutes
""".split()
SETTINGS: Final = (
    FIXED_AT_THE_START
    + """
    name description rounds final minutes game_minutes grace_seconds automatic pause_seconds
    max_entries guests private
""".split()
)
MOST_ORGANISERS: Final = 20


@transaction.atomic
def create(owner: User, values: Mapping[str, Any]) -> Tournament:
    """Raises `ValidationError`."""
    event = Tournament(owner=owner, privacy_chosen="private" in values, **values)
    event.automatic = values.get("automatic", event.is_online)
    event.guests = values.get("guests", not event.rated)
    _check(event, changed=values.keys() | {"ruleset"})
    Limit.NEW_EVENTS.spend(owner.pk)
    schedule.set_due(event)
    event.save()
    event.organisers.add(owner)
    event.actor = owner
    event.log("Created the event")
    return event


def change(event: Tournament, values: Mapping[str, Any]) -> None:
    """Raises `ValidationError`."""
    before = {name: getattr(event, name) for name in values if getattr(event, name) != values[name]}
    fixed = [] if event.status == Status.OPEN else FIXED_AT_THE_START
    if event.played_rounds.filter(knockout=True).exists():
        fixed = [*fixed, "rounds", "final"]
    if late := before.keys() & fixed:
        raise ValidationError(dict.fromkeys(late, "It is too late to change this."))
    for name, old in before.items():
        setattr(event, name, values[name])
        event.log(f"Changed “{name.replace('_', ' ')}”", old, values[name])
    _check(event, changed=set(before))
    if (missed := before.get("starts_at")) and missed < timezone.now():
        # It was waiting for its organiser, and a new time is their answer.
        event.paused = False
    if "rounds" in before and event.started_at and event.format == Format.SWISS:
        wanted = event.rounds or suggested_rounds(event.format, entries.active(event).count())
        event.planned_rounds = max(wanted, event.played_rounds.count())
    if "private" in values:
        event.privacy_chosen = True
        set_private(event, private=event.private)
    entries.promote(event)


def set_private(event: Tournament, *, private: bool) -> None:
    """Its games are as private as it is."""
    event.private = private
    games = Game.objects.of_tournament(event.id)
    # In the order in which the write path takes them.
    list(games.order_by("id").select_for_update(no_key=True).values("id"))
    if not private:
        # Or an export of what is new since yesterday would never have them.
        publish_again(games.filter(private=True))
    games.exclude(private=private).update(private=private)
    Result.objects.filter(game__in=games).exclude(private=private).update(private=private)


def add_organiser(event: Tournament, username: str) -> None:
    registered = User.objects.filter(is_guest=False, is_active=True)
    if (user := registered.filter(name_key=name_key(username.strip())).first()) is None:
        raise EventError("no_such_user", "No registered player has that name.", 400)
    if event.organisers.count() >= MOST_ORGANISERS:
        raise EventError("too_many", f"An event has {MOST_ORGANISERS} organisers at most.")
    event.log("Added an organiser", after=f"[user {user.pk}]")
    event.organisers.add(user)
    online.let_watch(event, user)


def remove_organiser(event: Tournament, user_id: int) -> None:
    if user_id == event.owner_id:
        raise EventError("is_owner", "Whoever made the event stays its organiser.")
    event.log("Removed an organiser", before=f"[user {user_id}]")
    for user in event.organisers.filter(pk=user_id):
        event.organisers.remove(user)
        online.stop_watching(event, user)


def delete(event_id: str, user: User | None) -> None:
    event = access.organised_by(event_id, user)
    if event.owner not in (user, None):
        raise EventError("not_owner", "Only whoever made the event can delete it.", 403)
    erase(event)


def erase(event: Tournament) -> None:
    """Its games stay, but none under a name from its roster."""
    with running.changing(event.id) as locked:
        if not locked.is_over:
            running.cancel(locked)
    with transaction.atomic():
        from_roster = event.entries.exclude(secret="").values("user")
        User.objects.filter(is_guest=True, pk__in=from_roster).update(nickname="")
        games = list(
            Game.objects.of_tournament(event.id).filter(sealed=True).values_list("id", flat=True)
        )
        transaction.on_commit(partial(unseal, *games))
        event.delete()


def outline(event: Tournament, entrants: int) -> str:
    """Its rounds and its length, in words."""
    length = _duration(longest_minutes(event, entrants))
    if not event.has_rounds:
        return f"It runs for {length}."
    rounds, final = _round_counts(event, entrants)
    more = f" and {final} more for the final" if final else ""
    return f"{counted(rounds, 'round')}{more}: up to {length}."


def longest_minutes(event: Tournament, entrants: int) -> int:
    if not event.has_rounds:
        return int(event.minutes)
    # Real tables need time to find seats, shuffle and hand in scores.
    each = event.game_minutes + (event.pause_seconds / 60 if event.is_online else 5)
    return 5 * math.ceil(sum(_round_counts(event, entrants)) * float(each) / 5)


def _round_counts(event: Tournament, entrants: int) -> tuple[int, int]:
    if event.format == Format.KNOCKOUT:
        return knockout.round_count(entrants, event.table_size), 0
    final = knockout.round_count(min(event.final, entrants), 2) if event.final else 0
    return event.planned_rounds or running.plan_rounds(event, entrants), final


def _duration(minutes: int) -> str:
    if minutes % 1440 == 0:
        return counted(minutes // 1440, "day")
    hours, rest = divmod(minutes, 60)
    return " ".join(counted(n, unit) for n, unit in ((hours, "hour"), (rest, "minute")) if n)


def _check(event: Tournament, changed: set[str]) -> None:
    if "ruleset" in changed:
        if (ruleset := Ruleset.objects.filter(slug=event.ruleset).first()) is None:
            raise ValidationError({"ruleset": "There is no such ruleset."})
        event.ruleset_name, event.keys = ruleset.name, ruleset.rules.to_keys()
    faults = _misfits(event)
    if "starts_at" in changed and event.starts_at:
        days_away = (event.starts_at - timezone.now()).total_seconds() / 86400
        if not -0.01 < days_away < 730:
            faults["starts_at"] = "Choose a time that is still to come, within two years."
    for name, check, value in (
        ("time_zone", validate_zone, event.time_zone),
        ("description", validate_printable, "".join(event.description.split())),
    ):
        try:
            check(value)
        except ValidationError as error:
            faults[name] = error.messages[0]
    if faults:
        raise ValidationError(faults)


def _misfits(event: Tournament) -> dict[str, str]:
    rules, kind = event.rules, event.get_format_display().lower()
    fewest, most = (1, 1) if event.format == Format.TIME_TRIAL else (2, event.table_size)
    checks = [
        ("venue", event.is_online or event.has_rounds, f"The {kind} format is played online."),
        (
            "table_size",
            event.table_size == 2 or event.format in (Format.SWISS, Format.KNOCKOUT),
            "Only a Swiss or a knockout has larger tables.",
        ),
        (
            "final",
            not event.final or event.format in (Format.SWISS, Format.ROUND_ROBIN),
            "Only a Swiss or a round robin ends in a final.",
        ),
        (
            "ruleset",
            rules.min_players <= fewest and most <= rules.max_players,
            f"{event.ruleset_name} cannot be played {'alone' if most == 1 else 'at such tables'}.",
        ),
        (
            "rated",
            not event.rated
            or (event.is_online and most > 1 and event.ruleset in featured.slugs("ladders")),
            "Only online games against others, in a variant with a rating, can be rated.",
        ),
        ("guests", not (event.rated and event.guests), "A rated event cannot have guests."),
        (
            "check_in_minutes",
            event.starts_at or not event.check_in_minutes,
            "This needs a start time. Without one, open check-in from the desk.",
        ),
    ]
    return {name: reason for name, holds, reason in checks if not holds}
