"""Reports, and what hosts, organisers and staff do. Each measure leaves a line in the log."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Final

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import bans
from accounts.chat import feed
from accounts.chat.access import Access
from accounts.chat.models import MESSAGES_KEPT_DAYS, Decision, Measure, Message, Report
from accounts.chat.places import find_place
from accounts.models import User
from config.common.limits import Limit

MUTED_IN_A_PLACE_FOR: Final = timedelta(MESSAGES_KEPT_DAYS)
CONTEXT_EACH_SIDE: Final = 6


def find_message(reader: User, message_id: int) -> tuple[Message, Access] | None:
    """A message that the reader was allowed to see, even if they have since blocked its author."""
    message = Message.objects.select_related("author").filter(pk=message_id).first()
    if message is None or (place := find_place(message.place)) is None:
        return None
    access = Access(place, reader)
    return (message, access) if access.among([message], blocked=()) else None


def report(
    reporter: User, username: str, reason: str, message: int | None = None, game: str = ""
) -> Report:
    Limit.REPORTS.spend(reporter.pk)
    accused, place = User.objects.find_active(username), f"game.{game}" if game else ""
    if accused is None or accused == reporter:
        raise ValidationError({"username": _("Name another player of this site.")})
    if place and find_place(place) is None:
        raise ValidationError({"game": _("There is no such game.")})
    if message:
        found = find_message(reporter, message)
        if found is None or found[0].author != accused:
            raise ValidationError({"message": _("That player has no such message.")})
        place = found[0].place
    return Report.objects.create(
        reporter=reporter, accused=accused, reason=reason, message_id=message, place=place
    )


def context_of(report: Report) -> list[Message]:
    """What was said around the message, or else before the report. Deleted messages are in it."""
    said = Message.objects.select_related("author")
    said = said.filter(place=report.place) if report.place else said.filter(author=report.accused)
    moment = report.message.at if report.message else report.at
    before = said.filter(at__lte=moment).order_by("-id")[: CONTEXT_EACH_SIDE + 1]
    after = said.filter(at__gt=moment).order_by("id")[:CONTEXT_EACH_SIDE]
    return [*reversed(before), *after]


def readable_by(staff: User, messages: Sequence[Message]) -> list[Message]:
    """Staff may be players too, so a seal and the hold on watchers' words bind them as well."""
    places = {key: find_place(key) for key in {each.place for each in messages}}
    return [
        each
        for each in messages
        if (place := places[each.place]) is None or Access(place, staff).among([each], blocked=())
    ]


@transaction.atomic
def delete(moderator: User, message: Message) -> bool:
    """Returns False if it was deleted already."""
    if not Message.objects.filter(pk=message.pk, is_deleted=False).update(is_deleted=True):
        return False
    _log(moderator, message.author, Measure.DELETE, place=message.place, message=message)
    feed.nudge([message.place])
    return True


def mute(moderator: User, user: User, place: str) -> None:
    if not user.decisions.mutes_in_force().filter(place=place).exists():
        until = timezone.now() + MUTED_IN_A_PLACE_FOR
        _log(moderator, user, Measure.MUTE, place=place, until=until)


@transaction.atomic
def unmute(moderator: User, user: User, place: str) -> None:
    if user.decisions.mutes_in_force().filter(place=place).update(until=timezone.now()):
        _log(moderator, user, Measure.UNMUTE, place=place)


def may_ban(staff: User, user: User) -> bool:
    """As in the admin: only a superuser bans staff, and nobody themselves."""
    is_above = staff.is_superuser or not (user.is_staff or user.is_superuser)
    return staff != user and is_above and staff.has_perm("accounts.change_user")


def decide(staff: User, report: Report, measure: Measure, hours: int = 0) -> None:
    """Close the report, with others of the same message. A mute or a ban also deletes the message.

    Call it outside any transaction, since a ban resigns games through the write path.
    """
    accused, message = report.accused, report.message
    with transaction.atomic():
        # Two decisions on reports of one message would each wait for the other's report.
        Message.objects.select_for_update(no_key=True).filter(pk=report.message_id or 0).first()
        if not Report.objects.filter(pk=report.pk, is_open=True).update(is_open=False):
            # Another moderator was quicker.
            return
        if message:
            message.reports.update(is_open=False)
        deletion_is_logged = message and measure != Measure.DISMISS and delete(staff, message)
        if measure != Measure.DELETE or not deletion_is_logged:
            until = timezone.now() + timedelta(hours=hours) if measure == Measure.MUTE else None
            _log(staff, accused, measure, message=message, until=until)
    if measure == Measure.BAN:
        bans.ban(accused)


def _log(moderator: User, user: User, measure: Measure, **details: object) -> None:
    Decision.objects.create(moderator=moderator, user=user, measure=measure, **details)
