"""Who is at the browser: an account, a guest who has played, or only a name in a cookie.

A guest is never logged in as far as Django knows, so the pages for accounts need no special case.
"""

from collections.abc import Callable
from typing import Any, Final

from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.http import urlencode, urlsafe_base64_decode, urlsafe_base64_encode

from accounts import signals
from accounts.friendly_names import friendly_name
from accounts.guests import create_guest, without_belongings
from accounts.models import User, name_key
from config.common.limits import Limit
from config.common.locks import Lock

GUEST_KEY: Final = "guest_id"
_FORMER_USERNAME_KEY: Final = "guest_username"
NAME_COOKIE: Final = "guest_name"


class Visitor:
    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self.name_to_remember: str | None = None
        self.has_just_logged_in = False

    @classmethod
    def of(cls, request: HttpRequest) -> "Visitor":
        visitor: Visitor = request.__dict__.setdefault("visitor", cls(request))
        return visitor

    @cached_property
    def user(self) -> User | None:
        account = getattr(self._request, "user", None) or auth.get_user(self._request)
        if isinstance(account, User):
            return account
        return _guest(self._request.session.get(GUEST_KEY)) if settings.GUESTS_WELCOME else None

    @property
    def is_registered(self) -> bool:
        return self.user is not None and not self.user.is_guest

    @property
    def name(self) -> str:
        if self.user:
            return self.user.name
        if self.name_to_remember is None:
            if stored := self._request.get_signed_cookie(NAME_COOKIE, default=None):
                return urlsafe_base64_decode(stored).decode()
            self.name_to_remember = friendly_name()
        return self.name_to_remember

    def names_nearby(self) -> list[str]:
        """The names of the others in the visitor's rooms and events, which they may not take."""
        if self.user is None:
            return []
        answers: list[Any] = signals.names_nearby_requested.send(User, user=self.user)
        own = name_key(self.name)
        return [name for _, names in answers for name in names if name_key(name) != own]

    def rename(self, nickname: str) -> None:
        if self.is_registered or nickname == self.name:
            return
        if self.user:
            Limit.RENAMES.spend(self.user.pk)
            self.user.nickname = nickname
            self.user.save(update_fields=["nickname"])
            signals.renamed.send(User, user=self.user)
        self.name_to_remember = nickname

    def as_player(self) -> User:
        """The visitor's `User`. Somebody who has none yet is stored as a guest now."""
        if self.user is None:
            return self.become(create_guest(self._request.META.get("REMOTE_ADDR"), self.name))
        return self.user

    def become(self, guest: User) -> User:
        """Make this browser that guest. If it is logged in, its user gets the guest's things."""
        if self.user and self.is_registered:
            if not self.user.is_pupil:
                _hand_over(guest, self.user)
            return self.user
        self.user = guest
        self._request.session.cycle_key()
        self._request.session[GUEST_KEY] = guest.pk
        return guest


class VisitorMiddleware:
    """Keeps a guest's name in a signed cookie, since a session would be a database row."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        visitor = Visitor.of(request)
        if visitor.has_just_logged_in:
            # Otherwise the next guest at this browser would get this person's old name.
            response.delete_cookie(NAME_COOKIE, samesite="Lax")
        elif name := visitor.name_to_remember:
            response.set_signed_cookie(
                NAME_COOKIE,
                urlsafe_base64_encode(name.encode()),
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        """Redirect a page under somebody's former guest name to the same page of their account."""
        username, match = kwargs.get("username"), request.resolver_match
        if not (match and username and username == request.session.get(_FORMER_USERNAME_KEY)):
            return None
        own = kwargs | {"username": request.user.get_username()}
        if not request.user.is_authenticated or own == kwargs:
            return None
        return HttpResponseRedirect(reverse(match.view_name, kwargs=own, query=request.GET))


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
    """A pupil takes nothing over: on a shared tablet, the guest was somebody else."""
    if not user.is_pupil and (guest := _guest(request.session.get(GUEST_KEY))):
        _hand_over(guest, user)
        request.session[_FORMER_USERNAME_KEY] = guest.username
    request.session.pop(GUEST_KEY, None)
    visitor = Visitor.of(request)
    visitor.user, visitor.has_just_logged_in = user, True


def _hand_over(guest: User, user: User) -> None:
    """Move a guest's games, entries and results to an account.

    Locks are taken in the same order as everywhere else: matchmaking, the user, events, games,
    results.
    """
    with transaction.atomic():
        # Or a challenge could seat the guest after their seats have moved.
        Lock.MATCHMAKING.take()
        if not User.objects.select_for_update(no_key=True).filter(pk=guest.pk).first():
            # Another request has just done it.
            return
        signals.hand_over_starting.send(User, guest=guest)
        signals.guest_became_user.send(User, guest=guest, user=user)
        without_belongings().filter(pk=guest.pk).delete()
    # Everything has moved, so failing to tell the tables must not fail the log-in.
    signals.renamed.send_robust(User, user=user)


def _guest(user_id: int | None) -> User | None:
    user = None if user_id is None else User.objects.by_id(user_id)
    return user if user and user.is_guest and user.is_active else None
