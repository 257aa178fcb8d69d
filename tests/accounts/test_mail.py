import pytest
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage

from accounts.mail import OutboxBackend, send_waiting_mail
from accounts.models import Mail
from tests.support.clients import PASSWORD, text_of
from tests.support.mail import Mailbox


def test_celery_mails_the_confirmation_in_both_modes(new_server):
    with Mailbox() as mail, new_server(celery=True, TERCET_EMAIL_URL=mail.url) as server:
        ada = server.browser()
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        ada.submit("/accounts/signup/", username="ada", email="Ada@example.org", **passwords)
        assert "not confirmed" in text_of(ada.get("/accounts/"))
        ada.submit(mail.link_for("ada@example.org"))
        assert "not confirmed" not in text_of(ada.get("/accounts/"))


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


def queue(settings, mailbox, *addresses, **credentials):
    settings.MAIL_SERVER = {"host": "127.0.0.1", "port": mailbox.port, **credentials}
    for address in addresses:
        Mail.objects.create(to=address, subject="Hello", body="http://x")


def delivered(mailbox):
    return [message["To"] for message in mailbox.messages]


@pytest.mark.django_db
@pytest.mark.parametrize("stage", ["refuses_address", "refuses_message"])
@pytest.mark.parametrize(
    ("code", "is_final"), [(550, True), (554, True), (450, False), (421, False), (530, False)]
)
def test_a_refusal_holds_up_nobody_else_and_is_retried_unless_final(
    settings, clock, caplog, stage, code, is_final
):
    with Mailbox() as mailbox:
        getattr(mailbox, stage)["bad@example.org"] = f"{code} Not for <bad@example.org>"
        queue(settings, mailbox, "bad@example.org", "good@example.org")
        send_waiting_mail()
        assert delivered(mailbox) == ["good@example.org"]
        getattr(mailbox, stage).clear()
        clock.shift(150)
        send_waiting_mail()
    assert mailbox.asked_for.count("bad@example.org") == (1 if is_final else 2)
    assert not Mail.objects.exists()
    [logged] = [record.message for record in caplog.records if record.name == "accounts.mail"]
    assert logged.endswith(f"{code} Not for [hidden]")


@pytest.mark.django_db
def test_a_malformed_address_is_dropped(settings):
    with Mailbox() as mailbox:
        queue(settings, mailbox, "a@b@example.org", "good@example.org")
        send_waiting_mail()
    assert delivered(mailbox) == ["good@example.org"]
    assert not Mail.objects.exists()


@pytest.mark.django_db
def test_a_message_goes_once_though_the_server_fails_at_the_goodbye(settings):
    class Rude(Mailbox):
        async def handle_QUIT(self, server, session, envelope):  # noqa: N802
            return "500 " + "no " * 5000

    with Rude() as mailbox:
        queue(settings, mailbox, "a@example.org", "b@example.org")
        send_waiting_mail()
    assert delivered(mailbox) == ["a@example.org", "b@example.org"]
    assert not Mail.objects.exists()


@pytest.mark.django_db
@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")
@pytest.mark.parametrize("lacking", ["PLAIN", "LOGIN"])
@pytest.mark.parametrize(("user", "password"), [("ada", "plain"), ("zoë", "pässwörd-密码")])
def test_mail_waits_for_the_right_password_in_any_script(settings, clock, lacking, user, password):
    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (user.encode(), password.encode()), handled=False)

    with Mailbox(
        authenticator=check,
        auth_required=True,
        auth_require_tls=False,
        auth_exclude_mechanism=[lacking],
    ) as mailbox:
        queue(settings, mailbox, "a@example.org", username=user, password=password + "!")
        send_waiting_mail()
        assert delivered(mailbox) == []
        settings.MAIL_SERVER["password"] = password
        clock.shift(150)
        send_waiting_mail()
    assert delivered(mailbox) == ["a@example.org"]
