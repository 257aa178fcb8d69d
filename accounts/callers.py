"""Who a request or a socket speaks for, and what it may do."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Self

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Scope, Token, User

GUEST_SCOPES = (Scope.READ, Scope.PLAY)


class BadTokenError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Caller:
    user: User
    scopes: frozenset[str]
    # None for a browser.
    token: Token | None = None
    # When the token or session expires, if it does and that is known.
    expires_at: datetime | None = None
    # For a browser's socket: its session's key, and the hash of what that held.
    session: tuple[str, int] | None = None

    @classmethod
    def at_browser(cls, user: User, expires_at: datetime | None = None) -> Self:
        return cls(user, _shared(*(GUEST_SCOPES if user.is_guest else Scope)), None, expires_at)

    @classmethod
    def from_header(cls, authorization: str) -> Self:
        scheme, _space, secret = authorization.strip().partition(" ")
        if scheme.lower() != "bearer":
            # Translators: The quoted header is typed by a program. Do not translate it.
            raise BadTokenError(_("Send the token as “Authorization: Bearer TOKEN”."))
        token = Token.find(secret.strip())
        if token is None:
            raise BadTokenError(_("This token is unknown or has been revoked."))
        if token.has_expired:
            raise BadTokenError(_("This token has expired."))
        return cls(token.user, _shared(*token.scopes), token, token.expires_at)

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

    @property
    def in_browser(self) -> bool:
        return self.token is None

    def lacks(self, scope: Scope) -> str | None:
        """Why the caller may not act in a scope, or None if they may."""
        if scope in self.scopes:
            return None
        if self.user.is_guest:
            return _("Guests cannot do that: it needs an account.")
        return _("This token lacks the scope “%(scope)s”.") % {"scope": scope}

    @property
    def may_read(self) -> bool:
        # `play` includes reading, since nobody can play a private game without seeing it.
        return not self.scopes.isdisjoint((Scope.READ, Scope.PLAY))

    @property
    def may_compete(self) -> bool:
        return self.in_browser or Scope.COMPETE in self.scopes


@lru_cache(maxsize=64)
def _shared(*scopes: str) -> frozenset[str]:
    """Every open socket keeps its caller, and nearly all have the same scopes."""
    return frozenset(scopes)
