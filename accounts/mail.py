"""Mail waits in the database until Celery has sent it, so no outage loses any."""

import logging
import smtplib
from collections.abc import Sequence
from datetime import timedelta
from typing import Final

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from accounts.models import Mail
from config.celery import app, run_soon

logger = logging.getLogger(__name__)

RETRY_AFTER: Final = timedelta(minutes=2)
GIVE_UP_AFTER: Final = timedelta(days=1)


class OutboxBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        if not settings.MAIL_SERVER:
            return 0
        Mail.objects.bulk_create(
            Mail(to=address, subject=str(message.subject), body=str(message.body))
            for message in email_messages
            for address in message.recipients()
        )
        run_soon(send_waiting_mail)
        return len(email_messages)


@app.task
def send_waiting_mail() -> None:
    now = timezone.now()
    Mail.objects.filter(created_at__lt=now - GIVE_UP_AFTER).delete()
    for mail in Mail.objects.filter(due_at__lte=now).order_by("due_at"):
        # Whoever puts it off is the one who sends it.
        unclaimed = Mail.objects.filter(pk=mail.pk, due_at=mail.due_at)
        if not unclaimed.update(due_at=timezone.now() + RETRY_AFTER):
            continue
        connection = smtp.EmailBackend(**settings.MAIL_SERVER)
        try:
            EmailMessage(mail.subject, mail.body, to=[mail.to], connection=connection).send()
        except (smtplib.SMTPRecipientsRefused, ValueError) as error:
            logger.warning("An address was refused (%s).", type(error).__name__)
        except OSError as error:
            logger.error("Mail waits, since its server failed (TERCET_EMAIL_URL): %s", error)
            return
        else:
            mail.delete()
