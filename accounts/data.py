"""Downloading all of a person's data, and deleting their account."""

import secrets
from collections.abc import Iterable, Iterator
from functools import partial
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.mfa.utils import is_mfa_enabled
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from msgspec import json

from accounts import signals
from accounts.models import Mail, User


def json_file(value: Any) -> list[bytes]:
    return [json.format(json.encode(value)), b"\n"]


def archive(user: User) -> Iterator[bytes]:
    """A ZIP file of the user's data. Each app adds its files through `data_requested`."""
    files: dict[str, Iterable[bytes]] = {"account.json": json_file(_account(user))}
    answers: list[Any] = signals.data_requested.send(User, user=user)
    for _, more in answers:
        files |= more
    with TemporaryFile() as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
            for name, chunks in files.items():
                with zipped.open(name, "w") as entry:
                    entry.writelines(chunks)
        file.seek(0)
        yield from iter(partial(file.read, 64 * 1024), b"")


def delete_account(user: User) -> None:
    """Take the user out of their games and events, then erase them.

    Call it outside any transaction, since the resignations go through the write path.
    """
    # Deactivated first, so that they cannot join a new game in the meantime.
    was_active, user.is_active = user.is_active, False
    user.save(update_fields=["is_active"])
    try:
        signals.leaving.send(User, user=user)
        signals.deletion_starting.send(User, user=user)
        _erase(user)
    except Exception:
        # Reactivated, so that they can log in and try again.
        User.objects.filter(username=user.username).update(is_active=was_active)
        raise


@transaction.atomic
def _erase(user: User) -> None:
    stand_in = new_stand_in()
    signals.deleting.send(User, user=user, stand_in=stand_in)
    _drop_unsent_mail(user)
    forget_in_admin_log(user)
    LogEntry.objects.filter(user=user).update(user=stand_in)
    user.delete()


def new_stand_in() -> User:
    name = f"deleted:{secrets.token_hex(8)}"
    return User.objects.create_user(name, is_active=False, is_deleted=True)


def forget_in_admin_log(user: User) -> None:
    about_users = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User))
    about_users.filter(object_id=str(user.pk)).delete()


def remove_ways_in(user: User) -> None:
    """The change of password also ends every session, and every link that would set one."""
    _drop_unsent_mail(user)
    EmailAddress.objects.filter(user=user).delete()
    Authenticator.objects.filter(user=user).delete()
    user.tokens.all().delete()
    user.email = user.nickname = ""
    user.set_unusable_password()
    user.save(update_fields=["email", "nickname", "password"])


def _drop_unsent_mail(user: User) -> None:
    Mail.objects.filter(to__in=EmailAddress.objects.filter(user=user).values("email")).delete()


def _account(user: User) -> dict[str, Any]:
    return {
        "id": user.pk,
        "username": user.username,
        "automated": user.is_automated,
        "joined_at": user.date_joined,
        "last_login_at": user.last_login,
        "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "two_factor": is_mfa_enabled(user),
        "preferences": user.preferences,
        "tokens": list(
            user.tokens.values("name", "scopes", "created_at", "expires_at", "last_used_at")
        ),
    }
