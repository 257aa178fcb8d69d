"""Finds out whose session a socket's cookie names."""

from dataclasses import replace
from importlib import import_module
from typing import Final

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.callers import Caller
from accounts.models import User
from accounts.visitors import Visitor

# Raw, since composing the query would take three times as long as running it.
_BY_KEY: Final = "SELECT * FROM django_session WHERE session_key = %s"


def caller_with(session_key: str) -> Caller | None:
    store = import_module(settings.SESSION_ENGINE).SessionStore
    if store is db.SessionStore:
        return _caller_in_database(session_key)
    # `accounts.trust` cannot see such a session, so its socket asks again for itself.
    user = _user_of(store(session_key))
    return Caller.at_browser(user) if user else None


def _caller_in_database(session_key: str) -> Caller | None:
    # PostgreSQL refuses a NUL. No key has one, or a question mark.
    for row in Session.objects.raw(_BY_KEY, [session_key.replace("\0", "?")]):
        # Given the key, the store would read the row again.
        session = db.SessionStore()
        session.update(row.get_decoded())
        if row.expire_date > timezone.now() and (user := _user_of(session)):
            caller = Caller.at_browser(user, row.expire_date)
            return replace(caller, session=(session_key, hash(row.session_data)))
    return None


def _user_of(session: SessionBase) -> User | None:
    request = HttpRequest()
    request.session = session
    return Visitor.of(request).user
