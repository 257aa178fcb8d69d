"""Authenticates a WebSocket's handshake."""

from collections.abc import Mapping

from django.conf import settings
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils.translation import gettext as _

from accounts import browser_sessions, trust
from accounts.callers import BadTokenError, Caller
from accounts.language import sends_token
from config.realtime.errors import HandshakeError


def authenticate(headers: Mapping[str, str]) -> Caller | None:
    """The caller, or None for somebody who may only watch."""
    caller = _caller(headers)
    if caller is None and not settings.GUESTS_WELCOME:
        detail = _("This site is private. Log in, or send a token.")
        raise HandshakeError(401, "not_authenticated", detail)
    return caller


def _caller(headers: Mapping[str, str]) -> Caller | None:
    if sends_token(headers):
        try:
            return Caller.from_header(headers["authorization"])
        except BadTokenError as error:
            raise HandshakeError(401, "bad_token", str(error)) from None
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    # Browsers send cookies with any site's sockets, so the origin is all that tells ours apart.
    if (session_key or "origin" in headers) and not _is_own_origin(headers):
        detail = _("Open this socket from the site's own pages, or with a token.")
        raise HandshakeError(403, "foreign_origin", detail)
    return browser_sessions.caller_with(session_key) if session_key else None


def renew(caller: Caller, headers: Mapping[str, str]) -> Caller | None:
    """The caller as of now, or None if the token or session that opened a socket has ended."""
    if caller.token is None:
        now = _caller(headers)
        return now if now and now.user == caller.user else None
    return caller if trust.unchanged([caller]) == [True] else None


def _is_own_origin(headers: Mapping[str, str]) -> bool:
    origin, host = headers.get("origin", "").lower(), headers.get("host", "").lower()
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    domain, _port = split_domain_port(host)
    is_same = origin in (f"http://{host}", f"https://{host}")
    return is_same and validate_host(domain, settings.ALLOWED_HOSTS)
