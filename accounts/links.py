"""One-time links that set a password: slips, which staff hand out, and mailed links."""

from typing import Any, Final

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db.models import F
from django.urls import reverse

from accounts.models import User
from config.common.address import site_address


class SlipKeys(PasswordResetTokenGenerator):
    """Makes slips' keys. A log-in does not end them, since a slip may take days to arrive."""

    key_salt = "accounts.links.SlipKeys"

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return f"{user.pk}:{user.password}:{user.slips_made}:{timestamp}"


class LinkKeys(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    """Makes the keys of mailed links, and accepts those of slips too."""

    def check_token(self, user: User, token: str) -> bool:
        if user.is_pupil:
            return False
        return slip_keys.check_token(user, token) or bool(super().check_token(user, token))

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        # A new slip ends mailed links too. Until there is one, the value stays allauth's own.
        slips = f":{user.slips_made}" if user.slips_made else ""
        return f"{super()._make_hash_value(user, timestamp)}{slips}"


slip_keys: Final = SlipKeys()
link_keys: Final = LinkKeys()


def password_link(user: User, address: str = "") -> str:
    """A new slip's link. It works once, and ends every earlier link to this account."""
    User.objects.filter(pk=user.pk).update(slips_made=F("slips_made") + 1)
    user.refresh_from_db(fields=["slips_made"])
    arguments = [user_pk_to_url_str(user), slip_keys.make_token(user)]
    return (address or site_address()) + reverse("account_reset_password_from_key", args=arguments)
