"""Mail waits in the database until Celery has sent it, so no outage loses any."""

import logging
import re
import smtplib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Final

from celery import shared_task
from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone
from django.utils.encoding import force_str

from accounts.models import Mail
from accounts.smtp import EmailBackend
from config.common.tasks import run_soon

logger = logging.getLogger(__name__)

RETRY_AFTER: Final = timedelta(minutes=2)
GIVE_UP_AFTER: Final = timedelta(days=1)
# The host can mend this refusal in TERCET_EMAIL_URL, so it does not count as final.
_LOGIN_REQUIRED: Final = 530
_ADDRESS: Final = re.compile(r"\S+@\S+")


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


@shared_task(name="accounts.mail.send_waiting_mail")
def send_waiting_mail() -> None:
    now = timezone.now()
    Mail.objects.filter(created_at__lt=now - GIVE_UP_AFTER).delete()
    for mail in Mail.objects.filter(due_at__lte=now).order_by("due_at"):
        # Of several workers, only the one that manages to move `due_at` on sends the message.
        unclaimed = Mail.objects.filter(pk=mail.pk, due_at=mail.due_at)
        if not unclaimed.update(due_at=timezone.now() + RETRY_AFTER):
            continue
        try:
            with _mail_server() as connection:
                _offer(mail, connection)
        except OSError as error:
            logger.error("Mail waits, since its server failed (TERCET_EMAIL_URL): %s", error)
            return


@contextmanager
def _mail_server() -> Iterator[EmailBackend]:
    connection = EmailBackend(**settings.MAIL_SERVER)
    try:
        connection.open()
        yield connection
    finally:
        # By now the server has the message or has refused it, however it says goodbye.
        with suppress(OSError):
            connection.close()


def _offer(mail: Mail, connection: EmailBackend) -> None:
    """Sends one message, and keeps it only if another try may succeed."""
    try:
        EmailMessage(mail.subject, mail.body, to=[mail.to], connection=connection).send()
    except smtplib.SMTPRecipientsRefused as error:
        _refused(mail, *error.recipients.popitem()[1])
    except smtplib.SMTPDataError as error:
        _refused(mail, error.smtp_code, error.smtp_error)
    except smtplib.SMTPServerDisconnected:
        logger.warning("A message waits, since the mail server hung up on it.")
    except ValueError:
        logger.warning("A message is dropped, since its address or subject is malformed.")
        mail.delete()
    else:
        mail.delete()


def _refused(mail: Mail, code: int, reply: bytes | str) -> None:
    reason = _ADDRESS.sub("[hidden]", force_str(reply, errors="replace"))
    if code >= 500 and code != _LOGIN_REQUIRED:
        logger.warning("A message is dropped, since it was refused for good: %s %s", code, reason)
        mail.delete()
    else:
        logger.warning("A message waits, since it was refused for now: %s %s", code, reason)
