"""What the site's staff do with reports. Nobody judges their own case."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Final, NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts import bans, privacy
from accounts.chat import moderation
from accounts.chat.access import Access
from accounts.chat.models import Decision, Measure, Message, Report
from accounts.chat.places import find_place
from accounts.models import User

CONTEXT_EACH_SIDE: Final = 6
EARLIER_DECISIONS: Final = 5
LONGEST_MUTE_HOURS: Final = 30 * 24


class Case(NamedTuple):
    report: Report
    context: list[Message]
    earlier: list[Decision]
    may_ban: bool


def waiting_for(staff: User) -> QuerySet[Report]:
    """Oldest first."""
    waiting = Report.objects.filter(is_open=True).exclude(accused=staff)
    return waiting.select_related("reporter", "accused", "message").order_by("id")


def case_of(staff: User, report: Report) -> Case:
    earlier = log().filter(user=report.accused)[:EARLIER_DECISIONS]
    context = readable_by(staff, _context_of(report))
    return Case(report, context, list(earlier), _may_ban(staff, report.accused))


def log() -> QuerySet[Decision]:
    lines = Decision.objects.filter(privacy.seen_by(None, "user__classroom"))
    return lines.select_related("moderator", "user", "message__author").order_by("-id")


def _context_of(report: Report) -> list[Message]:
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
        if (place := places[each.place]) is None
        or place.shows_reports_to_staff
        or (not place.classroom and Access(place, staff).among([each]))
    ]


def hide_unreadable(staff: User, lines: Sequence[Decision]) -> None:
    """Take from lines of the log the messages that staff may not read yet. Never save them."""
    readable = readable_by(staff, [each.message for each in lines if each.message])
    for each in lines:
        each.message = each.message if each.message in readable else None


def _may_ban(staff: User, user: User) -> bool:
    """As in the admin: only a superuser bans staff, and nobody themselves."""
    is_above = staff.is_superuser or not (user.is_staff or user.is_superuser)
    return staff != user and is_above and staff.has_perm("accounts.change_user")


def decide(staff: User, report_id: int, measure: Measure, hours: int = 0) -> None:
    """Close the report, with others of the same message. A mute or a ban also deletes the message.

    Call it outside any transaction, since a ban resigns games through the write path.
    """
    report = get_object_or_404(Report.objects.exclude(accused=staff), pk=report_id)
    accused, message = report.accused, report.message
    if measure == Measure.BAN and not _may_ban(staff, accused):
        raise PermissionDenied
    with transaction.atomic():
        # Two decisions on reports of one message would each wait for the other's report.
        Message.objects.select_for_update(no_key=True).filter(pk=report.message_id or 0).first()
        if not Report.objects.filter(pk=report.pk, is_open=True).update(is_open=False):
            # Another moderator was quicker.
            return
        if message:
            message.reports.update(is_open=False)
        deletion_is_logged = (
            message and measure != Measure.DISMISS and moderation.delete(staff, message)
        )
        if measure != Measure.DELETE or not deletion_is_logged:
            until = timezone.now() + timedelta(hours=hours) if measure == Measure.MUTE else None
            moderation.log(staff, accused, measure, message=message, until=until)
    if measure == Measure.BAN:
        bans.ban(accused)


def lift_mute(staff: User, decision_id: int) -> None:
    mute = get_object_or_404(Decision, pk=decision_id, measure=Measure.MUTE)
    if mute.user == staff:
        raise PermissionDenied
    moderation.unmute(staff, mute.user, mute.place)
