"""An event's settings. The form and the API both come through here."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Final

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import validate_printable
from config.common.limits import Limit
from config.common.zones import validate_zone
from games.catalogue import featured
from games.history.models import Result
from games.models import Game, Ruleset
from games.play.publication import publish_again
from games.play.sealing import unseal
from tournaments import access, entries, online, running, schedule
from tournaments.clubs.access import leads
from tournaments.clubs.models import Club
from tournaments.clubs.seasons import fixtures
from tournaments.errors import EventError
from tournaments.log.codes import Logged
from tournaments.models import Status, Tournament
from tournaments.repeats import rhythm

FIXED_AT_THE_START: Final = """
    format venue ruleset table_size deals rated starts_at time_zone check_in_minutes
""".split()
SETTINGS: Final = (
    FIXED_AT_THE_START
    + """
    name description rounds final minutes game_minutes grace_seconds automatic pause_seconds
    max_entries guests private season
""".split()
)
MOST_ORGANISERS: Final = 20
FIXED_IN_A_CLASS: Final = {"private": True, "rated": False, "guests": False}


@transaction.atomic
def create(owner: User, values: Mapping[str, Any]) -> Tournament:
    """Raises `ValidationError`, by setting, if the values do not fit."""
    if owner.is_pupil:
        raise PermissionDenied
    event = Tournament(owner=owner, privacy_chosen="private" in values, **_columns(values))
    event.automatic = values.get("automatic", event.is_online)
    event.guests = values.get("guests", not event.rated)
    check(event, changed=values.keys() | {"ruleset"})
    Limit.NEW_EVENTS.spend(owner.pk)
    store_new(event, [owner], by=owner)
    if repeat := values.get("repeat"):
        rhythm.set_repeat(event, repeat)
        event.save()
    return event


def store_new(event: Tournament, organisers: Sequence[User], by: User | None) -> None:
    schedule.set_due(event)
    event.save()
    event.organisers.add(*organisers)
    event.actor = by
    event.log(Logged.CREATED)


def change(event: Tournament, values: Mapping[str, Any]) -> None:
    """Changes a locked event. Raises `ValidationError`, by setting, if the values do not fit."""
    before = {
        name: getattr(event, name)
        for name in _columns(values)
        if getattr(event, name) != values[name]
    }
    fixed = [] if event.status == Status.OPEN else FIXED_AT_THE_START
    if event.played_rounds.filter(knockout=True).exists():
        fixed = [*fixed, "rounds", "final"]
    if late := before.keys() & fixed:
        raise ValidationError(dict.fromkeys(late, _("It is too late to change this.")))
    if "season" in before:
        fixtures.check_leaving(event)
    for name, old in before.items():
        setattr(event, name, values[name])
        event.log(Logged.SETTING_CHANGED, str(old), str(values[name]), setting=name)
    check(event, changed=set(before))
    if (missed := before.get("starts_at")) and missed < timezone.now():
        # It paused because it missed its start, and a new start time ends that pause.
        event.paused = False
    if "rounds" in before and event.started_at and "rounds" in event.kind.options:
        wanted = running.plan_rounds(event, entries.active(event).count())
        event.planned_rounds = max(wanted, event.played_rounds.count())
    if "private" in values:
        event.privacy_chosen = True
        set_private(event, private=event.private)
    if "repeat" in values:
        rhythm.set_repeat(event, values["repeat"] or "")
    if before.keys() & {"starts_at", "time_zone"}:
        rhythm.follow_move(event)
    entries.promote(event)


def set_private(event: Tournament, *, private: bool) -> None:
    """Makes the event, its games and their results private or public."""
    event.private = private
    games = Game.objects.of_tournament(event.id)
    # Lock the games in the same order as the write path does, or the two could deadlock.
    list(games.order_by("id").select_for_update(no_key=True).values("id"))
    if not private:
        # They count as published now, or an export of what is new would never include them.
        publish_again(games.filter(private=True))
    games.exclude(private=private).update(private=private)
    Result.objects.filter(game__in=games).exclude(private=private).update(private=private)


def add_organiser(event: Tournament, username: str) -> None:
    _require_own_organisers(event)
    user = User.objects.find_active(username.strip())
    if user is None or user.is_guest or user.is_pupil:
        raise EventError("no_such_user", _("No registered player has that name."), 400)
    if event.organisers.count() >= MOST_ORGANISERS:
        raise EventError(
            "too_many", _("An event has %(most)d organisers at most.") % {"most": MOST_ORGANISERS}
        )
    event.log(Logged.ORGANISER_ADDED, after=user.pk)
    event.organisers.add(user)
    online.let_watch(event, user)


def remove_organiser(event: Tournament, user_id: int) -> None:
    _require_own_organisers(event)
    if user_id == event.owner_id:
        raise EventError("is_owner", _("Whoever made the event stays its organiser."))
    if leads(event.club, user_id):
        raise EventError("club_organises", _("A club’s organisers organise all of its events."))
    event.log(Logged.ORGANISER_REMOVED, before=user_id)
    for user in event.organisers.filter(pk=user_id):
        event.organisers.remove(user)
        online.stop_watching(event, user)


def delete(event_id: str, user: User | None) -> None:
    event = access.organised_by(event_id, user)
    running.require_unarchived(event)
    if event.club and not leads(event.club, user):
        raise EventError("not_owner", _("Only this club’s organisers can do that."), 403)
    if event.owner not in (user, None) and not event.club:
        raise EventError("not_owner", _("Only whoever made the event can delete it."), 403)
    erase(event)


def erase(event: Tournament) -> None:
    """Deletes the event. Its games stay, but the names from its roster are taken off them."""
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
        rhythm.skip_day_of(event)
        event.delete()


def is_of_a_private_club(event: Tournament) -> bool:
    return bool(event.club) and Club.objects.filter(pk=event.club, private=True).exists()


def _columns(values: Mapping[str, Any]) -> dict[str, Any]:
    """All but `repeat`, which is a setting of the event's series."""
    return {name: value for name, value in values.items() if name != "repeat"}


def _require_own_organisers(event: Tournament) -> None:
    if event.classroom:
        detail = _("A class’s events are organised by all of its teachers, and by nobody else.")
        raise EventError("teachers_organise", detail)


def check(event: Tournament, changed: set[str]) -> None:
    """Raises `ValidationError`, by setting. If the ruleset has changed, it copies its rules."""
    if "ruleset" in changed:
        if (ruleset := Ruleset.objects.filter(slug=event.ruleset).first()) is None:
            raise ValidationError({"ruleset": _("There is no such ruleset.")})
        event.ruleset_name, event.keys = ruleset.name, ruleset.rules.to_keys()
    faults = _misfits(event)
    if "season" in changed and (fault := fixtures.why_not_in(event.season, event)):
        faults["season"] = fault
    if "starts_at" in changed and event.starts_at:
        days_away = (event.starts_at - timezone.now()).total_seconds() / 86400
        if not -0.01 < days_away < 730:
            faults["starts_at"] = _("Choose a time that is still to come, within two years.")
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
    """The settings that do not go together, each with the reason."""
    rules, (fewest, most) = event.rules, event.kind.players_at_a_table(event)
    if most == 1:
        unplayable = _("%(ruleset)s cannot be played alone.")
    else:
        unplayable = _("%(ruleset)s cannot be played at such tables.")
    checks = [
        (
            "ruleset",
            rules.min_players <= fewest and most <= rules.max_players,
            unplayable % {"ruleset": event.variant},
        ),
        (
            "ruleset",
            not rules.cooperative,
            _("%(ruleset)s is played as one team, so it has no winner to rank.")
            % {"ruleset": event.variant},
        ),
        (
            "rated",
            not event.rated
            or (event.is_online and most > 1 and event.ruleset in featured.slugs("ladders")),
            _("Only online games against others, in a variant with a rating, can be rated."),
        ),
        (
            "private",
            event.private or not is_of_a_private_club(event),
            _("Every event of a club for members only is private."),
        ),
        ("guests", not (event.rated and event.guests), _("A rated event cannot have guests.")),
        (
            "check_in_minutes",
            event.starts_at or not event.check_in_minutes,
            _("This needs a start time. Without one, open check-in from the desk."),
        ),
    ]
    for name, value in FIXED_IN_A_CLASS.items() if event.classroom else ():
        reason = _("A class’s event is private and unrated, and has no guests.")
        checks.append((name, getattr(event, name) == value, reason))
    faults = {name: _(reason) for name, reason in event.kind.misfits(event).items()}
    return faults | {name: reason for name, holds, reason in checks if not holds}
