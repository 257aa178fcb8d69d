from datetime import timedelta
from typing import Any, Final

from celery import shared_task
from django.db.models import QuerySet
from django.utils import timezone

from accounts.chat.models import DECISIONS_KEPT_DAYS, MESSAGES_KEPT_DAYS, Decision, Message, Report

ROWS_AT_ONCE: Final = 500


@shared_task(name="accounts.chat.tasks.clear_old_chat")
def clear_old_chat() -> None:
    """A message with an open report waits for the staff's decision."""
    now = timezone.now()
    old_messages = Message.objects.filter(at__lt=now - timedelta(MESSAGES_KEPT_DAYS))
    _delete(old_messages.exclude(reports__is_open=True))
    long_ago = now - timedelta(DECISIONS_KEPT_DAYS)
    _delete(Report.objects.filter(at__lt=long_ago))
    _delete(Decision.objects.filter(at__lt=long_ago))


def _delete(rows: QuerySet[Any]) -> None:
    """In short transactions, since on SQLite a move would wait for a long one."""
    while ids := list(rows.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        rows.model.objects.filter(pk__in=ids).delete()
