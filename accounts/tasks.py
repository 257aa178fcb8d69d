from datetime import timedelta
from typing import Final

from django.core.management import call_command
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.mail import send_waiting_mail
from accounts.models import Token, User
from config.celery import app

__all__ = ["clear_old_guests", "send_waiting_mail"]

GUESTS_KEPT_FOR: Final = timedelta(days=30)
GUESTS_AT_ONCE: Final = 200


@app.task
def clear_old_guests() -> None:
    """Those to whom nothing in any app refers, besides their own token."""
    guests = User.objects.filter(is_guest=True, date_joined__lt=timezone.now() - GUESTS_KEPT_FOR)
    for relation in User._meta.related_objects:
        if (model := relation.field.model) is not Token:
            things = model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            guests = guests.exclude(Exists(things))
    while ids := list(guests.values_list("pk", flat=True)[:GUESTS_AT_ONCE]):
        with transaction.atomic():
            guests.filter(pk__in=ids).delete()
    call_command("clearsessions")
