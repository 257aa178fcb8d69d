import pytest
from django.core.mail import EmailMessage

from accounts.mail import OutboxBackend, send_waiting_mail
from tests.support.clients import PASSWORD
from tests.support.mail import Mailbox


def test_celery_mails_the_confirmation_in_both_modes(new_server):
    with Mailbox() as mail, new_server(celery=True, TERCET_EMAIL_URL=mail.url) as server:
        ada = server.browser()
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        ada.submit("/accounts/signup/", username="ada", email="Ada@example.org", **passwords)
        assert "not confirmed" in ada.get("/accounts/").text
        ada.submit(mail.link_for("ada@example.org"))
        assert "not confirmed" not in ada.get("/accounts/").text


@pytest.mark.django_db
def test_mail_outlasts_a_mail_server_that_is_down_and_goes_once(settings, clock):
    mail = Mailbox()
    settings.MAIL_SERVER = {"host": "127.0.0.1", "port": mail.port}
    EmailMessage("Hello", "http://x", to=["a@example.org"], connection=OutboxBackend()).send()
    send_waiting_mail()
    with mail:
        for _ in range(2):
            clock.shift(150)
            send_waiting_mail()
    assert [message["Subject"] for message in mail.messages] == ["Hello"]
