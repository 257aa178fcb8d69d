"""Who has held the way into an account. The admin's log keeps it, until the account goes."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Final

from django.conf import settings
from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, Q, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import User

_LINK_MADE: Final = "Made a password link."


def note_links(staff: User, users: Iterable[User], *, are_new: bool) -> None:
    LogEntry.objects.log_actions(staff.pk, users, ADDITION if are_new else CHANGE, _LINK_MADE)


def note_made_by_host(user: User) -> None:
    """An entry needs an author and a command has none, so the account stands in for it."""
    LogEntry.objects.log_actions(user.pk, [user], ADDITION, "Made by a command.")


def handed_out_by(staff: User) -> QuerySet[User]:
    """The accounts that they made, or lately reset. A superuser also has everybody else's."""
    lately = timezone.now() - timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    entries = LogEntry.objects.filter(
        Q(action_flag=ADDITION) | Q(change_message=_LINK_MADE, action_time__gt=lately),
        content_type=ContentType.objects.get_for_model(User),
        **{} if staff.is_superuser else {"user": staff},
    )
    keyed = User.objects.alias(key=Cast("pk", CharField()))
    return keyed.filter(key__in=entries.values("object_id"))
