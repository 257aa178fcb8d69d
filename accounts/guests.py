import secrets

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction

from accounts.models import User
from accounts.names import friendly_name
from config.limits import Limit


def create_guest(client_address: str | None, nickname: str = "") -> User:
    if not settings.GUESTS_WELCOME:
        raise PermissionDenied
    Limit.NEW_GUESTS.spend(client_address)
    while True:
        username = f"{friendly_name()}-{secrets.randbelow(90_000) + 10_000}"
        try:
            with transaction.atomic():
                return User.objects.create_user(username, is_guest=True, nickname=nickname)
        except IntegrityError:
            if not User.objects.filter(name_key=username).exists():
                raise
