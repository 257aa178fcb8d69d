"""Sends `access_changed` when a session or token may have ended, and tidies allauth's sessions."""

from typing import Any

from django.contrib import auth, messages
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import signals
from accounts.models import Token, User
from accounts.visitors import GUEST_KEY


def user_saved(instance: User, created: bool, update_fields: Any, **kwargs: Any) -> None:
    # A new password ends every other session.
    if not created and (update_fields is None or {"is_active", "password"} & update_fields):
        announce(instance.pk)


def token_deleted(instance: Token, **kwargs: Any) -> None:
    announce(instance.user_id)


def session_deleted(instance: Session, **kwargs: Any) -> None:
    stored = instance.get_decoded()
    if user_id := stored.get(auth.SESSION_KEY) or stored.get(GUEST_KEY):
        announce(int(user_id))


def announce(user_id: int) -> None:
    transaction.on_commit(lambda: signals.access_changed.send(User, user_id=user_id))


def drop_interrupted_request(request: HttpRequest, **kwargs: Any) -> None:
    """Drop the POST that allauth put aside to ask for the password, and would now run.

    It may be hours old. Giving the password only leads back to the form, which asks again.
    """
    if request.session.pop("account_reauthentication_state", None):
        messages.info(request, _("Nothing has been changed yet. You can go ahead now."))


def keep_session_anonymous(request: HttpRequest, **kwargs: Any) -> None:
    """Remove the name or address that allauth notes in a session: it would outlive the account."""
    for record in request.session.get("account_authentication_methods", ()):
        record.pop("email", None)
        record.pop("username", None)
