"""Reporting, deleting and muting. Each measure leaves a line in the log."""

from datetime import timedelta
from typing import Final

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import privacy
from accounts.chat import feed
from accounts.chat.access import Access
from accounts.chat.models import MESSAGES_KEPT_DAYS, Decision, Measure, Message, Report
from accounts.chat.places import find_place
from accounts.models import User
from config.common.limits import Limit

MUTED_IN_A_PLACE_FOR: Final = timedelta(MESSAGES_KEPT_DAYS)


def find_message(reader: User, message_id: int) -> tuple[Message, Access] | None:
    """A message that the reader was allowed to see, even if they have since blocked its author."""
    message = Message.objects.select_related("author").filter(pk=message_id).first()
    if message is None or (place := find_place(message.place)) is None:
        return None
    if not privacy.may_open(reader, place.classroom):
        return None
    access = Access(place, reader)
    return (message, access) if access.among([message]) else None


def report(
    reporter: User, username: str, reason: str, message: int | None = None, game: str = ""
) -> Report:
    """Staff do not see into a class, so nothing of one is reported to them."""
    if reporter.is_pupil:
        raise PermissionDenied
    Limit.REPORTS.spend(reporter.pk)
    accused, place = User.objects.find_active(username), f"game.{game}" if game else ""
    if accused is None or accused == reporter or accused.is_pupil:
        raise ValidationError({"username": _("Name another player of this site.")})
    if place and ((named := find_place(place)) is None or named.classroom):
        raise ValidationError({"game": _("There is no such game.")})
    if message:
        found = find_message(reporter, message)
        if found is None or found[0].author != accused or found[1].place.classroom:
            raise ValidationError({"message": _("That player has no such message.")})
        place = found[0].place
    return Report.objects.create(
        reporter=reporter, accused=accused, reason=reason, message_id=message, place=place
    )


@transaction.atomic
def delete(moderator: User, message: Message) -> bool:
    """Returns False if it was deleted already."""
    if not Message.objects.filter(pk=message.pk, is_deleted=False).update(is_deleted=True):
        return False
    log(moderator, message.author, Measure.DELETE, place=message.place, message=message)
    feed.nudge([message.place])
    return True


def mute(moderator: User, user: User, place: str) -> None:
    if not user.decisions.mutes_in_force().filter(place=place).exists():
        until = timezone.now() + MUTED_IN_A_PLACE_FOR
        log(moderator, user, Measure.MUTE, place=place, until=until)


@transaction.atomic
def unmute(moderator: User, user: User, place: str) -> None:
    if user.decisions.mutes_in_force().filter(place=place).update(until=timezone.now()):
        log(moderator, user, Measure.UNMUTE, place=place)


def log(moderator: User, user: User, measure: Measure, **details: object) -> None:
    Decision.objects.create(moderator=moderator, user=user, measure=measure, **details)
