from datetime import timedelta
from typing import Final

from celery import shared_task
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from accounts.guests import without_belongings
from accounts.mail import send_waiting_mail

__all__ = ["clear_old_guests", "send_waiting_mail"]

GUESTS_KEPT_FOR: Final = timedelta(days=30)
GUESTS_AT_ONCE: Final = 200


@shared_task(name="accounts.tasks.clear_old_guests")
def clear_old_guests() -> None:
    guests = without_belongings().filter(date_joined__lt=timezone.now() - GUESTS_KEPT_FOR)
    while ids := list(guests.values_list("pk", flat=True)[:GUESTS_AT_ONCE]):
        with transaction.atomic():
            guests.filter(pk__in=ids).delete()
    call_command("clearsessions")
