"""Giving the password again proves who is there, and does nothing else."""

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core import serializers

from accounts.models import Token, User
from tests.support.clients import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(client):
    user = User.objects.create_user("ada", "ada@example.org", PASSWORD)
    EmailAddress.objects.create(user=user, email=user.email, primary=True)
    client.force_login(user)
    return user


def what_is_guarded():
    rows = [row for model in (User, EmailAddress, Token) for row in model.objects.all()]
    seeds = [each.data.get("seed") for each in Authenticator.objects.order_by("id")]
    return serializers.serialize("json", rows), seeds


@pytest.mark.parametrize("proof", ["password", "code"])
@pytest.mark.parametrize(
    ("page", "fields"),
    [
        ("delete/", {"name": "ada"}),
        ("tokens/", {"name": "bot", "scopes": "play"}),
        ("email/", {"email": "new@example.org", "action_add": ""}),
        ("email/", {"email": "ada@example.org", "action_remove": ""}),
        ("2fa/totp/deactivate/", {}),
        ("2fa/recovery-codes/generate/", {}),
    ],
)
@pytest.mark.long
def test_a_request_that_was_left_is_not_run_hours_later(client, ada, clock, page, fields, proof):
    TOTP.activate(ada, generate_totp_secret())
    code = RecoveryCodes.activate(ada).get_unused_codes()[0]
    client.force_login(ada)
    path, before = f"/accounts/{page}", what_is_guarded()
    assert "reauthenticate" in client.post(path, fields).url

    clock.shift(3 * 3600)
    asking = "/accounts/reauthenticate/" if proof == "password" else "/accounts/2fa/reauthenticate/"
    shown = client.post(asking, {"password": PASSWORD, "code": code, "next": path}, follow=True)
    assert what_is_guarded() == before
    assert shown.request["PATH_INFO"] == path
    assert "Nothing has been changed yet" in shown.text

    client.post(path, fields)
    assert what_is_guarded() != before


def test_the_password_is_asked_for_before_an_address_is_typed(client, ada):
    assert client.get("/accounts/email/").url.startswith("/accounts/reauthenticate/")
