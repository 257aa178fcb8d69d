"""What else changes when a password is set by somebody who did not give the old one."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.http import HttpRequest

from accounts.models import User, name_key


def finish_reset(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Lift any lockout, and revoke the tokens: whoever knew the old password may have made some."""
    user.tokens.all().delete()
    lift_lockout(request, user)


def lift_lockout(request: HttpRequest, user: User) -> None:
    """Forget the wrong passwords that were tried with the account's name or addresses."""
    addresses = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
    for login in (user.username, *addresses):
        ratelimit.clear(request, action="login_failed", key=name_key(login))
