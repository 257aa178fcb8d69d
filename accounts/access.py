"""Says when somebody's sessions or tokens may have ended, so that their sockets end too."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest

from accounts import signals
from accounts.models import Token, User


def user_saved(instance: User, created: bool, update_fields: Any, **kwargs: Any) -> None:
    # A new password ends every other session.
    if not created and (update_fields is None or {"is_active", "password"} & update_fields):
        announce(instance.pk)


def token_deleted(instance: Token, **kwargs: Any) -> None:
    announce(instance.user_id)


def announce(user_id: int) -> None:
    transaction.on_commit(lambda: signals.access_changed.send(User, user_id=user_id))


def keep_session_anonymous(request: HttpRequest, **kwargs: Any) -> None:
    """allauth notes there what was typed to log in, which would outlive a deleted account."""
    for record in request.session.get("account_authentication_methods", ()):
        record.pop("email", None)
        record.pop("username", None)
