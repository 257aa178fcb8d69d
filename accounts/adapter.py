from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy

from accounts import names
from accounts.models import User, name_key
from accounts.visitors import hand_over_guest


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": gettext_lazy("That name and password do not match."),
        "email_password_mismatch": gettext_lazy("That address and password do not match."),
        "email_taken": gettext_lazy("Another account has this address."),
        "too_many_login_attempts": gettext_lazy(
            "Too many wrong passwords. Try again in five minutes."
        ),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP_OPEN

    def is_safe_url(self, url: str) -> bool:
        """Allow only the site itself. allauth allows ALLOWED_HOSTS, which may hold any address."""
        own_hosts = {self.request.get_host(), urlsplit(settings.PUBLIC_URL).netloc}
        return url_has_allowed_host_and_scheme(url, own_hosts)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return names.clean_username(username)

    def login(self, request: HttpRequest, user: User) -> None:
        # First, so that if it fails the session is still the guest's and nothing is lost.
        hand_over_guest(request, user)
        super().login(request, user)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Count wrong passwords together for all spellings of a name, under any host name."""
        return name_key(credentials.get("email") or credentials.get("username", ""))
