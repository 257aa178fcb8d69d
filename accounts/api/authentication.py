"""Who is calling a REST route, and what they may do. `request.auth` is a `Caller` or None."""

from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, cast

from django.conf import settings
from django.db import DatabaseError
from django.http import QueryDict
from django.utils.translation import gettext as _
from rest_framework import authentication, exceptions, permissions
from rest_framework.request import Request

from accounts import guard
from accounts.callers import BadTokenError, Caller
from accounts.models import Scope, Token, User
from accounts.visitors import Visitor
from config.common.api.wrapping import django_request

if TYPE_CHECKING:
    from rest_framework.views import APIView


class BearerAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Caller] | None:
        header = request.headers.get("Authorization")
        # Basic credentials are meant for a proxy in front of the site.
        if not header or header.lower().startswith("basic "):
            return None
        try:
            caller = Caller.from_header(header)
        except BadTokenError as error:
            raise exceptions.AuthenticationFailed(str(error), "bad_token") from None
        if caller.token and caller.token.use_is_news:
            # A database that refuses writes must not stop a request that only reads.
            with suppress(DatabaseError):
                Token.mark_used([caller.token.pk])
        return caller.user, caller

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BrowserAuthentication(authentication.SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Caller] | None:
        user = Visitor.of(django_request(request)).user
        if user is None:
            return None
        if not getattr(request.parser_context["view"], "changes_nothing", False):
            self.enforce_csrf(request)
        return user, Caller.at_browser(user)

    def enforce_csrf(self, request: Request) -> None:
        """Only the header counts. A search of the body would parse it, and refuse a roster file."""
        without_body = copy(django_request(request))
        without_body.POST = QueryDict()
        super().enforce_csrf(cast(Request, without_body))


class MayVisit(permissions.BasePermission):
    """On a site that is closed to guests, nothing is public. What is a class's never is."""

    def has_permission(self, request: Request, view: "APIView") -> bool:
        if not settings.GUESTS_WELCOME and request.auth is None:
            raise exceptions.NotAuthenticated(_("This site is private. Log in, or send a token."))
        has_scopes = isinstance(request.auth, Caller) and request.auth.scopes
        guard.check(request.auth.user if has_scopes else None, view.kwargs)
        return True


class HasScope(MayVisit):
    """Anybody may read what is public. Changing anything needs the scope `play`."""

    def has_permission(self, request: Request, view: "APIView") -> bool:
        super().has_permission(request, view)
        if request.method not in permissions.SAFE_METHODS:
            require_scope(request, Scope.PLAY)
        return True


def require_scope(request: Request, scope: Scope) -> Caller:
    caller = request.auth
    if not isinstance(caller, Caller):
        # Translators: "POST guests/" is a route of the API. Do not translate it.
        raise exceptions.NotAuthenticated(_("Log in, or send a token. POST guests/ gives one."))
    if reason := caller.lacks(scope):
        raise exceptions.PermissionDenied(reason, "missing_scope")
    return caller


def require_competitor(request: Request) -> User:
    """The caller's user, if they are at a browser (guests too) or have the scope `compete`."""
    caller = require_scope(request, Scope.PLAY)
    if not caller.may_compete:
        # Translators: Do not translate "compete".
        detail = _("This needs the browser, or a token with the scope “compete”.")
        raise exceptions.PermissionDenied(detail, "missing_scope")
    return caller.user


def reader(request: Request) -> User | None:
    """The user whose private things this request may read, if any."""
    caller = request.auth
    return caller.user if isinstance(caller, Caller) and caller.may_read else None
