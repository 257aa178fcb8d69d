"""Who is at the browser: an account, a guest who has played, or only a name in a cookie.

A guest is never logged in as far as Django knows, so the pages for accounts need no special case.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Final

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.utils.http import urlencode, urlsafe_base64_decode, urlsafe_base64_encode

from accounts import signals
from accounts.guests import create_guest, without_belongings
from accounts.models import User
from accounts.names import friendly_name

_GUEST_KEY: Final = "guest_id"
_NAME_COOKIE: Final = "guest_name"


class Visitor:
    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self.name_to_remember: str | None = None

    @classmethod
    def of(cls, request: HttpRequest) -> "Visitor":
        visitor: Visitor = request.__dict__.setdefault("visitor", cls(request))
        return visitor

    @cached_property
    def user(self) -> User | None:
        account = getattr(self._request, "user", None) or auth.get_user(self._request)
        if isinstance(account, User):
            return account
        return _guest(self._request.session.get(_GUEST_KEY)) if settings.GUESTS_WELCOME else None

    @property
    def is_registered(self) -> bool:
        return self.user is not None and not self.user.is_guest

    @property
    def name(self) -> str:
        if self.user:
            return self.user.name
        if self.name_to_remember is None:
            if stored := self._request.get_signed_cookie(_NAME_COOKIE, default=None):
                return urlsafe_base64_decode(stored).decode()
            self.name_to_remember = friendly_name()
        return self.name_to_remember

    def rename(self, nickname: str) -> None:
        if self.is_registered or nickname == self.name:
            return
        self.name_to_remember = nickname
        if self.user:
            self.user.nickname = nickname
            self.user.save(update_fields=["nickname"])
            signals.renamed.send(User, user=self.user)

    def as_player(self) -> User:
        """The visitor's row, which a guest gets only now."""
        if self.user is None:
            return self.become(create_guest(self._request.META.get("REMOTE_ADDR"), self.name))
        return self.user

    def become(self, guest: User) -> User:
        """Somebody with an account stays who they are, and takes over the guest's things."""
        if self.user and self.is_registered:
            _hand_over(guest, self.user)
            return self.user
        self.user = guest
        self._request.session.cycle_key()
        self._request.session[_GUEST_KEY] = guest.pk
        return guest


class VisitorMiddleware:
    """Keeps a guest's name in a signed cookie, since a session would be a database row."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if name := Visitor.of(request).name_to_remember:
            response.set_signed_cookie(
                _NAME_COOKIE,
                urlsafe_base64_encode(name.encode()),
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response


def visitor_context(request: HttpRequest) -> dict[str, object]:
    # Links to the account pages lead back here, but never back to an account page.
    here = request.GET.get("next") if request.path.startswith("/accounts/") else request.path
    come_back = f"?{urlencode({'next': here})}" if here else ""
    site = {
        "signup_open": settings.SIGNUP_OPEN,
        "guests_welcome": settings.GUESTS_WELCOME,
        "sends_mail": bool(settings.MAIL_SERVER),
    }
    return {"visitor": Visitor.of(request), "come_back": come_back, "hosting": site}


def hand_over_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := _guest(request.session.pop(_GUEST_KEY, None)):
        _hand_over(guest, user)


def _hand_over(guest: User, user: User) -> None:
    signals.guest_became_user.send(User, guest=guest, user=user)
    without_belongings().filter(pk=guest.pk).delete()


def _guest(user_id: int | None) -> User | None:
    if user_id is None:
        return None
    return User.objects.filter(pk=user_id, is_guest=True, is_active=True).first()
